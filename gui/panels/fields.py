"""A row of the control panel for any setting, built from its declaration."""

from PySide6.QtWidgets import QCheckBox, QWidget

from ...core.kinds import as_text
from ...core.notation import shown_name
from ...core.settings import CLASS_NAME, SWITCH, Setting
from ..field import Field
from ..store import Store
from ..widgets import Choice, check_box, label, stack

LABEL_WIDTH = 84


class Row(QWidget):
    """A control with its label, and room below for the reason why an entry was refused."""

    def __init__(self, title: str, control: QWidget, tip: str) -> None:
        super().__init__()
        self.title = label(title)
        self.title.setFixedWidth(LABEL_WIDTH)
        self.setToolTip(f"<p>{tip}</p>")  # as a paragraph, it wraps
        line = stack(self.title, control, across=True)
        self.setLayout(stack(line, *([control.reason] if isinstance(control, Field) else []), spacing=2))
        self.title.setHidden(not title)


class SettingRow(Row):
    """Shown only while its setting applies."""

    def __init__(self, store: Store, setting: Setting) -> None:
        self.store, self.setting = store, setting
        name, kind = setting.name, setting.kind
        self.control: QCheckBox | Choice | Field
        if kind is SWITCH:
            self.control = check_box(setting.label)
            self.control.clicked.connect(lambda: store.try_to_set(**{name: not getattr(store.settings, name)}))
        elif kind is CLASS_NAME or not kind.other:
            self.control = Choice(setting.label)
            self.control.chosen.connect(lambda value: store.try_to_set(**{name: value}))
        else:
            self.control = Field(setting.label, lambda text: store.set(**{name: text or None}), kind.choices)
        self.control.setObjectName(name)
        super().__init__("" if kind is SWITCH else setting.label, self.control, setting.help)

    def refresh(self, placeholder: str = "") -> None:
        self.setVisible(self.setting.applies(self.store.settings))
        value = getattr(self.store.settings, self.setting.name)
        if isinstance(self.control, QCheckBox):
            self.control.setChecked(value)
        elif isinstance(self.control, Field):
            self.control.show_value(
                "" if placeholder and value == self.setting.default else as_text(value), placeholder
            )
        elif self.setting.kind is CLASS_NAME:
            self.control.show_choices(
                {None: placeholder} | {n: shown_name(n) for n in self.store.document.data.classes}, value
            )
        else:
            self.control.show_choices(self.setting.kind.choices, value)
