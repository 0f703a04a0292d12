from tests.club import browser


def test_a_refused_host_name_is_led_to_the_right_one(db, settings):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = "https://league.test", ["league.test"]
    response = browser().get("/")
    assert (response.status_code, 'href="https://league.test/"' in response.text) == (400, True)


def test_a_buttons_address_says_what_it_is(db):
    response = browser().get("/sign-out/")
    assert (response.status_code, "POST" in response["Allow"]) == (405, True)
    assert "That is not a page" in response.text


def test_no_browser_remembers_that_a_link_was_dead(db):
    for path in ("/sign-in/dead/", "/calendars/dead/matches.ics"):
        response = browser().get(path)
        assert (response.status_code, "no-store" in response["Cache-Control"]) == (410, True)
