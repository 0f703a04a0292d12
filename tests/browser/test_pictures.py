import pytest
from playwright.sync_api import expect

from tests.pictures.samples import quarters, saved

pytestmark = pytest.mark.browser
TEAM = "/leagues/thursday-night/teams/comets/"


def choose_file(phone, label, data, name="IMG_0001.HEIC"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    phone.page.get_by_label(label, exact=True).set_input_files(file)


def test_a_team_gets_a_crest_a_story_names_and_a_photograph_and_is_shared(coach):
    phone = coach("comets", f"{TEAM}crest/")
    choose_file(phone, "New crest", b"a,b", "crest.png")
    phone.tap("Use this crest")
    phone.sees("not a picture")
    phone.look("pictures-crest", dark_too=True)
    choose_file(phone, "New crest", saved(quarters(), "HEIF"))
    phone.tap("Use this crest")
    expect(phone.page.locator("main img.crest").first).to_have_js_property("naturalWidth", 288)

    phone.open(f"{TEAM}story/")
    phone.fill({"Motto": "Burn bright.", "Story": "We **fell** from the sky."})
    phone.look("pictures-story", dark_too=True)
    phone.tap("Save")
    phone.open(f"{TEAM}players/")
    phone.tap("Suggest names")
    name = phone.page.locator("[name^=name-]").first.input_value()
    phone.look("pictures-names")
    phone.tap("Save")
    phone.sees("Burn bright.", "We fell from the sky.", name)

    phone.tap("Add a photograph")
    choose_file(phone, "Photograph", saved(quarters((1600, 1200)), "JPEG"))
    phone.fill({"Caption": "Before our first match"})
    phone.tap("Add the photograph")
    phone.unfold("Remove")
    phone.look("pictures-photographs", dark_too=True)
    phone.open(TEAM)
    phone.unfold("Share")
    expect(phone.page.get_by_label("Link to this page")).to_have_value(phone.page.url)
    phone.press(phone.page.get_by_role("button", name="Copy"))
    phone.sees("Copied")
    phone.look("pictures-team", dark_too=True)

    # As on a phone that is served over HTTPS.
    phone.page.evaluate("() => { navigator.share = async ({url}) => { window.shared = url } }")
    for _ in range(2):
        phone.unfold("Share")
    assert phone.page.evaluate("window.shared") == phone.page.url

    organiser = coach("organiser", TEAM)
    organiser.go("Pictures")
    organiser.look("pictures-all", dark_too=True)
    organiser.unfold("Remove Before our first match")
    organiser.tap("Remove it for good")
    organiser.sees("Removed a photograph of Comets.")

    plain = coach("organiser", "/leagues/thursday-night/pictures/", javascript=False)
    choose_file(plain, "New crest", saved(quarters()))
    plain.tap("Use this crest")
    plain.sees("a new crest")
