"""The manual's examples run. As a script, this writes the page of settings."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from linsep.core.formats import experiment
from linsep.core.kinds import as_text
from linsep.core.settings import SETTINGS
from linsep.core.teaching.facts import FACTS
from linsep.core.teaching.lessons import Lesson

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def settings_page():
    lines = [
        "# Settings\n",
        "The same names serve in files, as keywords and as flags: `max_steps` is `--max-steps`. A stored setting that",
        "does not apply lies dormant; a flag or keyword that does not is refused.\n",
        "| Setting | Values | Default | Applies to | Meaning |",
        "|---|---|---|---|---|",
    ]
    lines += [
        f"| `{s.name}` | {s.kind.words} | {as_text(s.default)} | {s.scope.words} | {s.help} |"
        for s in SETTINGS.values()
    ]
    return "\n".join(lines) + "\n"


def test_the_page_of_settings_is_current_and_every_fact_is_listed():
    assert (ROOT / "docs" / "settings.md").read_text(encoding="utf-8") == settings_page()
    assert all(f"`{fact}`" in (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8") for fact in FACTS)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page, qapp, command, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    assert all((page.parent / target).exists() for target in re.findall(r"\]\(([^)#]+)", text))
    shutil.copytree(ROOT / "resources" / "examples", tmp_path / "resources" / "examples")
    shutil.copy(ROOT / "resources" / "examples" / "exercise-b.linsep", tmp_path / "points.linsep")
    monkeypatch.chdir(tmp_path)
    for language, code in re.findall(r"```(\w+)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(code, {})
        elif language == "json":
            assert len(experiment.read(code.encode()).document.data)
        elif language == "toml":
            Path("my.lesson").write_text(code, encoding="utf-8")
            assert Lesson.load(Path("my.lesson")).pages[0].situation.training
        for line in re.findall(r"(?m)^linsep (\w.*)", code):
            assert command(*shlex.split(line))[::2] == (0, "")


if __name__ == "__main__":
    (ROOT / "docs" / "settings.md").write_text(settings_page(), encoding="utf-8")
