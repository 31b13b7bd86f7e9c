"""The suggestions' messages, by language."""

WORDINGS = {
    "en": {
        "after": "Move '{sentence}' after '{anchor}'.",
        "start": "Move '{sentence}' to the start.",
        "reword": "Open this sentence with '{front}': {sentence}",
    },
    "de": {
        "after": "Stellen Sie „{sentence}“ hinter „{anchor}“.",
        "start": "Stellen Sie „{sentence}“ an den Anfang.",
        "reword": "Beginnen Sie diesen Satz mit „{front}“: {sentence}",
    },
}
