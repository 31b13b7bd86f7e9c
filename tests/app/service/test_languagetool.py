import json
from urllib.parse import urlencode

import language_tool_python
import pytest

pytestmark = pytest.mark.usefixtures("planted")

FAULTY = "Die Ministerin 👩‍💼 kam nach Kiel 🚢.\r\nEr sprach dort über die Werft."
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def cut(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def matches(client, **fields):
    return client.post("/v2/check", data={"language": "de-DE", **fields}).json()["matches"]


def test_a_real_client_shows_and_applies_a_finding(url, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with language_tool_python.LanguageTool("de-AT", remote_server=url) as tool:
        (match,) = tool.check(FAULTY)
        assert (match.rule_id, match.message, match.matched_text) == (
            "planted",
            "Wer ist das?",
            "Er",
        )
        assert tool.correct(FAULTY) == FAULTY.replace("Er", "Sie")
        tool.disabled_rules.add("planted")
        assert tool.check(FAULTY) == []


def test_offsets_count_utf16_units_by_any_method(client):
    fields = {"language": "auto", "text": FAULTY, "level": "picky"}
    reply = client.get("/v2/check", params=fields).json()
    (match,) = reply["matches"]
    assert cut(FAULTY, match["offset"], match["length"] + 7) == "Er sprach"
    assert cut(*match["context"].values()) == "Er"
    assert match["sentence"] == "Er sprach dort über die Werft."
    assert reply["language"]["detectedLanguage"]["code"] == "de-DE"
    assert client.post("/v2/check", data=fields).json() == reply
    assert client.post("/v2/check", files={k: (None, v) for k, v in fields.items()}).json() == reply


@pytest.mark.parametrize(
    "middle", ["über Öl für Füße 🚢", "mit Müller & Söhne", "zu 5 + 20%ab", "aus a%20b?c=1&text=2"]
)
def test_a_text_that_is_not_escaped_keeps_its_offsets(client, middle):
    text = f"Die Ministerin kam {middle} nach Kiel. Er sprach dort."
    reply = client.post("/v2/check", content=f"text={text}&language=de-DE".encode(), headers=FORM)
    (match,) = reply.json()["matches"]
    assert cut(text, match["offset"], match["length"] + 7) == "Er sprach"


@pytest.mark.parametrize(
    ("route", "headers"),
    [
        ("/v2/check", {"Content-Type": "text/json"}),
        ("/v2/check", {"Origin": "file://"}),
        ("//v2/check", {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c"}),
    ],
    ids=["TeXstudio", "desktop editor", "LTeX"],
)
def test_each_clients_habits_are_served_quietly(client, url, log, route, headers):
    body = urlencode({"language": "de-DE", "text": FAULTY})
    reply = client.post(url + route, content=body, headers=FORM | headers)
    assert reply.json()["matches"] == matches(client, text=FAULTY) != []
    assert log.text == ""


def test_a_finding_comes_in_one_of_the_two_modes(client):
    modes = ("textLevelOnly", "allButTextLevelOnly", "all")
    assert [len(matches(client, text=FAULTY, mode=mode)) for mode in modes] == [1, 0, 1]


def test_english_is_not_reported_as_german(client):
    text = "The minister came to the harbour. She spoke there about the future of the shipyard."
    for asked, named in (("auto", "en"), ("de-CH", "de-CH")):
        language = client.post("/v2/check", data={"language": asked, "text": text}).json()[
            "language"
        ]
        assert language["code"] == named
        assert language["detectedLanguage"] == {"name": "English", "code": "en", "confidence": 1}


@pytest.mark.parametrize(
    ("word", "underlined", "replacements"),
    [
        ([{"markup": "<b>"}, {"text": "Er"}, {"markup": "</b>"}], "Er", 2),
        ([{"text": "E"}, {"markup": "<i>"}, {"text": "r"}], "E<i>r", 0),
        ([{"markup": "\\who", "interpretAs": "Er"}], "\\who", 0),
    ],
)
def test_markup_is_not_checked_but_counted(client, word, underlined, replacements):
    parts = [
        {"markup": "<p title='Er 🚢. Er'>", "other": 1},
        {"text": "Die Ministerin kam nach Kiel 🚢."},
        {"markup": "</p><p>", "interpretAs": "\n\n"},
        *word,
        {"text": " sprach dort."},
    ]
    (match,) = matches(client, data=json.dumps({"annotation": parts}))
    sent = "".join(part.get("text") or part["markup"] for part in parts)
    assert cut(sent, match["offset"], match["length"]) == underlined
    assert len(match["replacements"]) == replacements


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"disabledRules": "OTHER,PLANTED"}, 0),
        ({"disabledRules": "OTHER", "disabledCategories": "TYPOS"}, 1),
        ({"disabledCategories": "COHERENCE"}, 0),
        ({"disabledCategories": "COHERENCE", "enabledRules": "planted"}, 1),
        ({"enabledRules": "OTHER"}, 1),
        ({"enabledRules": "OTHER", "enabledOnly": "true"}, 0),
        ({"enabledCategories": "COHERENCE", "enabledOnly": "true"}, 1),
    ],
)
def test_rules_and_categories_can_be_chosen(client, fields, count):
    assert len(matches(client, text=FAULTY, **fields)) == count


def test_a_rule_that_is_off_can_be_enabled_and_gives_a_match_for_each_place(client, spelling):
    text = "Die Email kam an. Dann ging eine Email zurück."
    found = matches(client, text=text, enabledRules="SPELLING")
    assert [(m["offset"], m["replacements"]) for m in found] == [
        (offset, [{"value": "E-Mail"}]) for offset in (4, 33)
    ]
    assert matches(client, text=text) == []


def test_a_first_sentence_may_refer_to_what_was_not_sent(client, monkeypatch):
    monkeypatch.setattr(
        "spacy_coherence.app.service.languagetool.matches._LOOKING_BACK", ("planted",)
    )
    assert [match["offset"] for match in matches(client, text="Er kam spät. Er ging früh.")] == [13]
    assert matches(client, text="") == []


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"text": "Ja."}, 400, "language"),
        ({"text": "Yes.", "language": "en-US"}, 400, "only German"),
        ({"language": "de"}, 400, "either"),
        *(
            ({"language": "de", "data": data}, 400, "JSON")
            for data in ("{", "[]", '{"annotation": [{"text": 1}]}', '{"annotation": [3]}')
        ),
        ({"language": "de", "text": "Ja. " * 30_000}, 413, "100,000"),
    ],
)
def test_errors_are_plain_text(client, fields, status, cause):
    reply = client.post("/v2/check", data=fields)
    assert (reply.status_code, reply.text[:7], cause in reply.text) == (status, "Error: ", True)
