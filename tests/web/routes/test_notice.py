"""The credits, which the fifth edition's licence requires word for word."""

from html import unescape

STATEMENTS = (
    'This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards '
    "of the Coast LLC, available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License, available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    'This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by '
    "Wizards of the Coast LLC and available at "
    "https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under "
    "the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode.",
    "We changed this material",
    "names and figures",
)


def test_a_player_can_follow_the_link_to_the_notice(jailbreak, serve, visit):
    page = visit(f"{serve(lan=True).url}/players")
    page.get_by_role("link", name="Credits").click()
    shown = page.locator("main.notice").inner_text()
    for statement in STATEMENTS:
        assert statement in shown


def test_the_gms_pages_link_to_it(http):
    for path in ("/", "/scenes/1", "/scenes/1/log", "/plan?rules=5e"):
        assert 'href="/notice"' in http.get(path).text
    assert STATEMENTS[0] in unescape(http.get("/notice").text)
