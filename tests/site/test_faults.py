"""Each likely slip stops the build, with the author's line and a remedy."""

import pytest

from bayesdocs.site import extension
from bayesdocs.site.extension import read_lesson
from bayesdocs.site.model import LessonError

RUN = '```python exec="on"\n'


def figure(code, caption="Look.\n"):
    return f"/// figure | f\n{RUN}{code}\n```\n{caption}///"


def exercise(code, body):
    return f"/// exercise | e\n{RUN}{code}\n```\n{body}\n///"


# The line at fault ends with HERE.
FAULTS = {
    RUN + "x = 1\n1 / 0HERE\n```": "ZeroDivisionError",
    RUN + "def f():\n    return Normal(mean=0, sd=-1)HERE\nf()\n```": "sd",
    RUN + "Binomial(wins=1, trials=2)HERE\n```": "wins",
    RUN + "import sys\nsys.exit(0)HERE\n```": "must not exit",
    RUN + "x = 1\nx = = 2HERE\n```": "SyntaxError",
    RUN + "curves({'a': Beta(1, 2)})\n```": "/// figure",
    RUN + "pick(1, 2)\n```": "/// exercise",
    RUN + "x = 1": "never closed",
    "one\ntwo {{ nothing }}HERE": "'nothing' is not defined",
    "$$\na =\n{{ nothing }}HERE\n$$": "'nothing' is not defined",
    "{{ float('nan') }}": "NaN",
    "{{ None }}": "cannot be shown",
    "{{x}}": "space inside",
    "$a = {{x}}$": "space inside",
    '```python exce="on"\n```': 'exec="on"',
    "```python exec=on\n```": 'exec="on"',
    '```pyton exec="on"\n```': 'exec="on"',
    '```python exec="on" session="s"\n```': 'exec="on"',
    "```pycon\n>>> 1 + 1HERE\n3\n```": "Python gives '2'",
    "/// exersise | e\n///": "did you mean 'exercise'",
    "// note\n//": "three slashes",
    "/// note\ntext\n\n## Next {#n}\n\n///": "not closed",
    "/// note\n/// note\n///": "not closed",
    "text\n\n///HERE": "closes nothing",
    "/// hint\n///": "belongs in exercise",
    "/// figure\n///": "give it an id",
    "/// misconception | m | Wrong\nNo.\n///": "an exercise that catches it",
    r"$\frac{1}$": "bad formula",
    r"$\nosuch$": "bad formula",
    "$25%$": "hides the rest",
    r"$\pi = 1 and so on": "not closed",
    "an ==open blank": "not closed",
    "## No id": "{#my-id}",
    "## The $x$ {#x}": "heading cannot",
    "## A {#a}\n\n## B {#a}HERE": "already used",
    '## A {#a}\n\n<b id="a">x</b>HERE': "used twice",
    figure("curves({'a': Beta(1, 2)})", caption=""): "no caption",
    figure("x = 1"): "shows nothing",
    figure(
        "n = slider('n', 'N', 1, 9)\nm = 1 if n > 2 else 0HERE\ntable(['m'], [[m]])"
    ): "np.where",
    figure("n = slider('n', 'N', 1, 9)\ntable([f'{n}'], [[1]])HERE"): "words(",
    figure(
        "k = slider('k', 'K', 0, 9)\nd = Binomial(successes=k, trials=5)HERE\ncurves(Beta(1, 1), d)"
    ): "k = 9",
    exercise("x = pick(1, 2)", "{{ number(x) }}"): "only 2 variants",
    exercise("x = 2", "{{ number(x) }}\n//// mistake | x\nNo.\n////"): "cannot be told",
    exercise("x = 2", "No question."): "nothing is asked",
    exercise("x = 2", "$x = {{ number(x) }}$HERE"): "end the formula",
    exercise("x = 2", "- [x] Yes\n- [ ] NoHERE"): "say why",
}


@pytest.mark.parametrize("source", FAULTS)
def test_a_slip_is_named_with_its_line(source):
    opening = "---\nminutes: 5\n---\n\n# Title\n\n"
    line = (opening + (source.partition("HERE")[0] if "HERE" in source else "")).count("\n") + 1
    with pytest.raises(LessonError) as fault:
        read_lesson(opening + source.replace("HERE", ""), is_lesson=True)
    assert FAULTS[source] in fault.value.message
    assert fault.value.line == line
    assert "\n" not in fault.value.message


def test_a_block_that_never_ends_is_stopped_and_named(monkeypatch):
    monkeypatch.setattr(extension, "SECONDS_PER_PAGE", 0.5)
    with pytest.raises(LessonError, match="still running") as fault:
        read_lesson(RUN + "x = 1\nwhile True: x += 1\n```")
    assert fault.value.line == 3
