"""The rules as a student would work them: slowly, in fractions, and sharing no code with the product."""

from fractions import Fraction


def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))


def plus(a, amount, y):
    return [weight + amount * value for weight, value in zip(a, y, strict=True)]


def augmented(points):
    return [[Fraction(1), *(Fraction(str(value)) for value in point)] for point in points]


def normalised(points, labels):
    return [y if label == labels[0] else [-v for v in y] for y, label in zip(augmented(points), labels, strict=True)]


def gain(rule, a, y, b):
    """The multiple of y that a rule adds, before the rate; None if the sample calls for nothing."""
    shortfall = b - dot(a, y)
    if rule == "perceptron":
        return 1 if shortfall >= 0 else None
    if rule == "relaxation":
        return shortfall / dot(y, y) if shortfall > b / 10**6 else None
    return shortfall


def two_class(points, labels, rule, method, rate, b, steps, order="cyclic", falling=False):
    """The weights after each step."""
    rows, path, place, updates = normalised(points, labels), [], 0, 0
    a = [Fraction(0)] * len(rows[0])
    for _ in range(steps):
        presented = [rows[place]] if method == "single" else rows
        corrections = [(amount, y) for y in presented if (amount := gain(rule, a, y, b)) is not None]
        updates += bool(corrections)
        for amount, y in corrections:
            a = plus(
                a, rate / (updates if falling else 1) * amount * (2 if (rule, method) == ("mse", "batch") else 1), y
            )
        following = (place + 1) % len(rows)
        place = {"restart": 0, "repeat": place}.get(order, following) if corrections else following
        path.append([a])
    return path


def machine(points, labels, method, rate, lower, steps):
    """The linear machine's perceptron."""
    rows, classes, path = augmented(points), list(dict.fromkeys(labels)), []
    a = [[Fraction(0)] * len(rows[0]) for _ in classes]
    for step in range(steps):
        before = list(a)
        for row in [step % len(rows)] if method == "single" else range(len(rows)):
            y, own = rows[row], classes.index(labels[row])
            g = [dot(weights, y) for weights in before]
            rivals = [k for k in range(len(classes)) if k != own]
            if violating := [k for k in rivals if g[k] >= g[own]]:
                a[own] = plus(a[own], rate, y)
                for k in {"strongest": [max(rivals, key=g.__getitem__)], "violating": violating, "all": rivals}[lower]:
                    a[k] = plus(a[k], -rate, y)
        path.append(list(a))
    return path


def verdict(scheme, scores, classes, decision="all"):
    """A class's place, or the word for why there is none. A zero is tried with both signs."""
    if scheme == "linear-machine":
        return scores.index(max(scores)) if scores.count(max(scores)) == 1 else "boundary"
    if 0 in scores:
        place = scores.index(0)
        both = {verdict(scheme, [*scores[:place], s, *scores[place + 1 :]], classes, decision) for s in (1, -1)}
        return both.pop() if len(both) == 1 else "boundary"
    if scheme == "two-class":
        return 0 if scores[0] > 0 else 1
    if scheme == "one-vs-rest":
        claims = [k for k, score in enumerate(scores) if score > 0]
        return claims[0] if len(claims) == 1 else "ambiguous" if claims else "unclaimed"
    pairs = [(i, j) for i in range(classes) for j in range(i + 1, classes)]
    winners = [i if score > 0 else j for (i, j), score in zip(pairs, scores, strict=True)]
    votes = [winners.count(k) for k in range(classes)]
    decided = max(votes) == classes - 1 if decision == "all" else votes.count(max(votes)) == 1
    return votes.index(max(votes)) if decided else "ambiguous"
