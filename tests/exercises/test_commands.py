import csv
import json
import os
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from scipy import stats

from workings import exercises
from workings.cli import main
from workings.exercises import Student, read_roster
from workings.pages import FORMATS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


def make(*arguments):
    run("exercises", "--seed=1", "-o", "set", "--to=md", "--questions=slope,intercept", *arguments)
    key = json.loads(Path("set/key.json").read_text("utf-8"))
    columns = ([list(map(float, e[name])) for name in "xy"] for e in key["exercises"])
    return [stats.linregress(x, y) for x, y in columns]


def marks(text):
    Path("typed.csv").write_text(text, "utf-8")
    return json.loads(run("mark", "set/key.json", "typed.csv", "--format=json"))["students"]


def files(folder):
    return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())


def test_from_a_set_to_its_marks():
    first, second, _ = make("--count=3", "-x", "hours {x}", "-y", "score")
    sheets = [f"{kind}/student-{k}.md" for kind in ("questions", "solutions") for k in (1, 2, 3)]
    assert files("set") == ["answers.csv", "key.json", *sheets]
    slope = f"{first.slope:.3f}"
    assert slope in Path("set/solutions/student-1.md").read_text("utf-8")
    assert slope not in Path("set/questions/student-1.md").read_text("utf-8")
    assert "blank" in run("mark", "set/key.json", "set/answers.csv").lower()

    typed = f"1,{slope},{first.intercept:.3f}\n2,{-second.slope:.3f},=cmd()\n"
    found = marks(f"student,slope,intercept\n{typed}")
    assert [(s["total"], s["absent"]) for s in found] == [(2, False), (0, False), (0, True)]
    run("mark", "set/key.json", "typed.csv", "-o", "marked", "--to=txt")
    assert Path("marked/marks.csv").read_text("utf-8-sig").splitlines() == [
        "student,slope,intercept,total,out_of,remarks",
        "1,1,1,2,2,",
        '2,0,0,0,2,"slope: lost sign, intercept: unreadable"',
        "3,0,0,0,2,no row of answers",
    ]
    assert "lost sign" in Path("marked/feedback/student-2.txt").read_text("utf-8")


@pytest.mark.parametrize(
    "text",
    [
        "Week 3;;\n\nStudent ;INTERCEPT;Slope;Remarks\n001;{b};{a};late\n;;\nMean;1;1\n",
        'student,slope,intercept\nStudent 1,"{a}","{b}"\n',
        "ID\tQ1\tQ2\n1.0\t{a}\t{b}\n",
        "student slope intercept\n1 {a} {b}\n",
        "Timestamp;Student ID;1. The slope;2) The intercept\n2027-01-02 10:11;1;{a};{b}\n",
        "student;Q2: intercept;Q1: slope\n1;{b};{a}\n",
        "student;1;2\n1;{a};{b}\n",
        "ID;Question 1;Response 1;Question 2;Response 2\n1;Slope?;{a};Intercept?;{b}\n",
    ],
)
def test_answers_as_people_save_them(text):
    (line,) = make("--count=1")
    a, b = (f"{value:.3f}".replace(".", ",") for value in line[:2])
    assert marks(text.format(a=a, b=b))[0]["total"] == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("student,slope\n1,2\n", "no column called intercept"),
        ("student,slope,slope,intercept\n", "two columns called slope"),
        ("student,slope,intercept\n1,2,5,3\n", "row 2 has 4 cells, not 3"),
        ("student,slope,intercept\n9,2,3\n", "row 2: the key has no student “9”"),
        ("student,slope,intercept\n1,2,3\n01,2,4\n", "rows 2 and 3"),
        ("", "no column called student"),
    ],
)
def test_unclear_answers_get_a_message(text, message):
    make("--count=2")
    Path("typed.csv").write_text(text)
    assert message in run("mark", "set/key.json", "typed.csv", status=2)


def test_follow_through_may_earn_less():
    make("--count=1")
    (exercise,) = exercises.read_key("set/key.json").exercises
    line = exercise.fit()
    Path("typed.csv").write_text(f"student,slope,intercept\n1,7,{line.mean_y - 7 * line.mean_x}")
    found = exercises.mark("set/key.json", "typed.csv", follow_through=0.5)
    assert found.score(found.marks[exercise.student]) == 0.5


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("Ann Lee\n\nBo Öz\n", [("Ann Lee",), ("Bo Öz",)]),
        ("Lee, Ann\nÖz, Bo\n", [("Lee, Ann",), ("Öz, Bo",)]),
        ("Name\nAnn Lee\nBo Öz\n", [("Ann Lee",), ("Bo Öz",)]),
        ("Name\nLee, Ann\nÖz, Bo\n", [("Lee, Ann",), ("Öz, Bo",)]),
        ("Group 2\nSurname;First name;ID number\nLee;Ann;007\n", [("007", "Ann Lee")]),
        ("student,name\ns1,Ann Lee\n", [("s1", "Ann Lee")]),
        ("name,e-mail\nAnn Lee,ann@example.org\n", [("ann@example.org", "Ann Lee")]),
        ("1001,Ann Lee\n1002,Bo Öz\n", [("1001", "Ann Lee"), ("1002", "Bo Öz")]),
        (",Ann Lee\n1002,Na\n", [("Ann Lee",), ("1002", "Na")]),
        ("n/a,Ann Lee\n1002,Bo\xa0Öz\n", [("Ann Lee",), ("1002", "Bo Öz")]),
        ("学号,姓名\n2021001,王伟\n", [("2021001", "王伟")]),
        ("Naam\tCode\nAnn Lee\ts1001\n", [("s1001", "Ann Lee")]),
        ("Matrikelnummer;Name;Vorname\n7;Lee;Ann\n", [("7", "Ann Lee")]),
        ("Nom;Prénom\nLee;Ann\n", [("Ann Lee",)]),
        ("Roll No.,Name\n1,Ann Lee\n2,Ann Lee\n", [("1", "Ann Lee"), ("2", "Ann Lee")]),
        ('Student,ID,Quiz\n  Points Possible,,10\n"Lee, Ann",44,\n', [("44", "Lee, Ann")]),
        ("First name,Last name\nMax,Lee\nTotal,1\n", [("Max Lee",)]),
    ],
)
def test_rosters(text, students):
    Path("roster.csv").write_text(text, "utf-8")
    assert read_roster("roster.csv") == [Student(*student) for student in students]


@pytest.mark.parametrize(
    ("text", "present"),
    [
        ('student,slope,intercept\n"Lee, Ann",1,2\n', "s1"),
        ("Surname,First name,Email address,Q1,Q2\nLee,Ann,ann@example.org,1,2\n", "s1"),
        ("Last name,First name,Q1,Q2\nLi,Wei,1,2\n", "s2"),
        ("student,slope,intercept\nLi Wei,1,2\n", "s3"),
        ("student,name,slope,intercept\nS3,Ann Lee,1,2\n", "s3"),
    ],
)
def test_a_row_is_found_by_its_id_or_else_by_its_name(text, present):
    Path("roster.csv").write_text("ID,Name\ns1,Ann Lee\ns2,Wei Li\ns3,Li Wei\n")
    make("--roster=roster.csv")
    assert [each["student"] for each in marks(text) if not each["absent"]] == [present]


def test_a_name_that_two_could_have_is_not_guessed():
    Path("roster.csv").write_text("ID,Name\ns2,Wei Li\ns3,Li Wei\n")
    make("--roster=roster.csv")
    Path("typed.csv").write_text('student,slope,intercept\n"Li, Wei",1,2\n')
    assert "no student “Li, Wei”" in run("mark", "set/key.json", "typed.csv", status=2)


def test_a_file_name_keeps_the_vowels_of_any_script():
    Path("roster.csv").write_text("प्रिया शर्मा\n", "utf-8")
    make("--roster=roster.csv")
    assert files("set/questions") == ["1-प्रिया-शर्मा.md"]


def test_the_next_command_can_be_pasted():
    advice = run("exercises", "--count=1", "--to=txt", "-o", "week 3")
    assert "Wrote 1 exercise to" in advice
    assert "marks" in run(*shlex.split(advice.partition("run: workings")[2]))


def test_long_names_leave_the_data_in_one_table():
    name = "average household income before housing costs, in euros of 2019"
    make("--count=1", "-x", name, "-y", name.upper())
    assert "| Case | $x_i$ | $y_i$ |" in Path("set/questions/student-1.md").read_text("utf-8")


def test_the_formats_on_offer_are_those_that_can_be_written():
    assert f"[{'|'.join(FORMATS)}]" in run("exercises", "--help")


def test_names_become_neither_formulas_nor_paths():
    names = ["=1+1", "@SUM(A1)", "../../up", "a;=2", "-x", "CON", "O'Neil"]
    Path("roster.csv").write_text("\n".join(["name", *(f'"{name}"' for name in names)]))
    make("--roster=roster.csv")
    run("mark", "set/key.json", "set/answers.csv", "-o", "marks.csv")
    for path in ("set/answers.csv", "marks.csv"):
        rows = list(csv.reader(Path(path).read_text("utf-8-sig").splitlines()))
        expected = ["'=1+1", "'@SUM(A1)", "../../up", "a;'=2", "'-x", "CON", "O'Neil"]
        assert [row[0] for row in rows[1:]] == expected
    assert files("set/questions")[2::3] == ["3-up.md", "6-CON.md"]
    assert "no row" not in Path("marks.csv").read_text("utf-8")


def test_nothing_is_overwritten():
    make("--count=1")
    before = {name: Path("set", name).read_bytes() for name in files("set")}
    assert "already exists" in run("exercises", "--count=2", "-o", "set", status=2)
    for output in ("set", "set/answers.csv", "set/key.json"):
        run("mark", "set/key.json", "set/answers.csv", "-o", output, status=2)
    assert before == {name: Path("set", name).read_bytes() for name in files("set")}


def test_an_interruption_leaves_nothing():
    def interrupt():
        raise KeyboardInterrupt

    class_set = exercises.ClassSet(exercises.draw(exercises.numbered(3), 1), ["slope"])
    with pytest.raises(KeyboardInterrupt):
        exercises.write_set(class_set, "set", "md", progress=interrupt)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "format version 2"),
        ("{", "[", "not a class set's key"),
        ('"x": ["', '"x": ["a', "damaged"),
        ('"x": [', '"x": ["1", ', "damaged"),
        ('"digits": 3', '"digits": "3"', "damaged"),
        ('"slope"', '"slop"', "damaged"),
    ],
)
def test_a_damaged_key_gets_a_message(old, new, message):
    make("--count=1")
    key = Path("set/key.json")
    key.write_text(key.read_text().replace(old, new, 1))
    assert message in run("mark", "set/key.json", "set/answers.csv", status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "--count"),
        (f"--roster={os.devnull}", "lists no students"),
        ("--count=0", "1 to 5000"),
        ("--count=2 -n 2", "from 3"),
        ("--count=2 --strength=-0.5", "from 0 to 1"),
        ("--count=2 --questions=slop", "no question called slop"),
        ("--count=2 --notation=mine", "mine"),
        ("--count=2 --example=stinchcombe --sign=negative", "cannot go with a table"),
    ],
)
def test_bad_choices_write_nothing(arguments, message):
    assert message in run("exercises", "-o", "set", *arguments.split(), status=2)
    assert not Path("set").exists()


def test_a_sampled_set_in_pdf():
    run("exercises", "--example=stinchcombe", "-n5", "--count=1", "--questions=all", "-o", "set")
    for kind in ("questions", "solutions"):
        assert Path(f"set/{kind}/student-1.pdf").read_bytes().startswith(b"%PDF")


def test_a_remark_is_made_once():
    make("--count=1")
    Path("typed.csv").write_text("student,slope,intercept\n1,no idea,nor here\n")
    assert "Questions 1, 2. This is not a number." in run("mark", "set/key.json", "typed.csv")


def test_the_key_holds_its_notation():
    Path("mine.toml").write_text("base = 'kutner'\n[names]\nslope = 'Q_b'\nresidual = 'r_i'")
    make("--count=1", "--notation=mine.toml")
    Path("typed.csv").write_text("student,slope,intercept\n1,2,3\n")
    Path("mine.toml").unlink()
    feedback = run("mark", "set/key.json", "typed.csv")
    assert "Q_b" in feedback and "b₀" in feedback
    assert "β̂₁" in run("mark", "set/key.json", "typed.csv", "--notation=standard")
