import workings


def test_no_hat_in_a_web_page_is_left_to_stretch():
    page = workings.derive("intercept").to_html()
    assert 'stretchy="false">^</mo>' in page
    assert "\u0302</mo>" not in page
