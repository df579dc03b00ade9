import pytest

import workings

# A file in format 1. Every later release must read it as it stands.
FORMAT_1 = r"""
format = 1
base = "kutner"
definitions = ['k_i = (X_i - \bar X) / Q_x']

[names]
intercept = 'a'
slope = ['b', '\hat m']
sxx = 'Q_x'
residual = 'r_i'
ss_residual = 'SSR'
"""


@pytest.mark.parametrize(
    ("notation", "claim", "verdict"),
    [
        ("wooldridge", "R^2 = SSE/SST", "proved"),
        ("kutner", "R^2 = SSE/SST", "refuted"),
        ("speekenbrink", "n S_X^2 = S_{XX}", "proved"),
        ("standard", "n S_X^2 = S_{XX}", "refuted"),
        ("islr", r"SE(\hat\beta_1)^2 = \sigma^2/S_{xx}", "proved"),
        ("kutner", r"n \hat\sigma^2 = SSE", "proved"),
    ],
)
def test_a_notation_settles_its_names(notation, claim, verdict):
    assert workings.check(claim, notation=notation).verdict == verdict


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notation_file_drives_reading_and_printing(tmp_path, encoding):
    path = tmp_path / "mine.toml"
    path.write_text(FORMAT_1, encoding=encoding)
    assert workings.check(r"\hat m = \sum k_i Y_i", notation=path).verdict == "proved"
    assert workings.check(r"SSR = \sum r_i^2", notation=str(path)).verdict == "proved"
    assert workings.derive("slope", notation=path).steps[-1].text == "b = S_XY/Q_x"
    assert "SSTO = ESS + SSR" in str(workings.derive("anova", notation=path))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[names]\nslop = 'b'", "not a quantity"),
        ('[names]\nslope = "\\beta"', "single quotes"),
        ('[names]\nslope = "\\hat b"', "single quotes"),
        ("slope = 'b'", r"under \[names\]"),
        ("[names]\nslope = 'a + b'", "not a name"),
        ("[names]\nslope = 3", "in quotes"),
        ("[names]\nslope = 'b'\nintercept = 'b'", "both"),
        ("format = 2", "Upgrade"),
        ("base = 'nobody'", "no notation called"),
    ],
)
def test_a_bad_notation_file_names_the_cause(tmp_path, content, cause):
    path = tmp_path / "bad.toml"
    path.write_text(content)
    with pytest.raises(workings.WorkingsError, match=cause):
        workings.derive("slope", notation=path)


@pytest.mark.parametrize(
    ("content", "entry", "shown", "claim"),
    [
        ("base = 'kutner'\nnames.slope = 'b'", "interval-for-slope", "s{b}", r"t^* = b/s\{b\}"),
        ("names.intercept = 'a'", "interval-for-intercept", "se(a)", "t_a = a/se(a)"),
        ("names = {x = 'u', y = 'w'}", "slope", "S_uw/S_uu", r"\bar w = b_0 + b_1 \bar u"),
        ("names = {x = 'u', sxx = 'Q'}", "slope", "S_uy/Q", "Q = (n - 1) s_u^2"),
    ],
)
def test_names_follow_the_names_that_they_are_built_on(tmp_path, content, entry, shown, claim):
    path = tmp_path / "mine.toml"
    path.write_text(content)
    assert shown in str(workings.derive(entry, notation=path))
    assert workings.check(claim, notation=path).verdict == "proved"
