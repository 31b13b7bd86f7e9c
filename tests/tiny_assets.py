"""Invented texts in the place and the formats of the sources that serve for evaluation."""

from samples import reports

COMMENTARY = [
    "Besuch/NN",
    "Eine/ART Ministerin/NN kam/VVFIN nach/APPR {}/NE ./$.",
    "Sie/PPER besuchte/VVFIN eine/ART Werft/NN ./$.",
    "Die/ART Werft/NN dankte/VVFIN dem/ART Gast/NN ./$.",
]
GOLD_FIELDS = "# global.columns = FORM TOPF\nSie\tB-VF\nkam\tB-LK\n.\tO\n"
MARKABLES = (
    '<m id="1" span="word_3"/><m id="2" span="word_8" anaphor_antecedent="1"/>'
    '<m id="3" span="word_17" anaphor_antecedent="2"/>'
)


def commentary(town):
    rows = [[word.split("/") for word in row.format(town).split()] for row in COMMENTARY]
    graphs = (
        "".join(f'<t id="{i}" word="{w}" pos="{t}"/>' for i, (w, t) in enumerate(row))
        for row in rows
    )
    return {
        f"pcc/syntax/{town}.xml": f"<corpus>{''.join(f'<graph>{g}</graph>' for g in graphs)}</corpus>",
        f"pcc/primary-data/{town}.txt": "\n".join(
            " ".join(w for w, _ in row) for row in rows
        ).replace(" .", "."),
        **{
            f"pcc/coreference-mmax/markables/{town}_{level}_level.xml": f"<a>{MARKABLES * (level == 'primmark')}</a>"
            for level in ("primmark", "secmark", "groups")
        },
    }


def write_tiny_assets(folder):
    texts = [" ".join(sentences[:3]) for sentences in reports(4)]
    long = [s for sentences in reports(3) for s in sentences]
    ratings = "sentence;sprachliche logik\n"
    files = {
        "10kgnad/test.csv": "".join(f"Web;{text}\n" for text in texts),
        "web/txt/sources/a.de": "\n".join(texts),
        "textq/a/ats-merged_folds.csv": ratings
        + "".join(f"{t};{i}\n" for i, t in enumerate(texts)),
        "textq/a/ats-new_folds.csv": ratings + "".join(f"{t};0\n" for t in texts[:2]),
    }
    for number, town in enumerate(["Emden", "Kiel", "Rostock", "Wismar"]):
        post = " ".join([texts[number], *long * (number == 1)])
        files |= commentary(town) | {
            f"microtexts/corpus/de/{number}.txt": texts[number],
            f"travel_blogs/Korpus/a/{number}.xml": f"<a><body><head>Tag</head><p>{post}</p></body></a>",
        }
    for name in ("wiki", "klexikon"):
        files[f"klexikon/data/splits/test/{name}/a.txt"] = "\n".join(
            [*long[:9], "", "== Mehr", *long[9:]]
        )
    for name in ("Modern/novelette", "Modern/opensubtitles", "Modern/wikipedia", "DTA/old"):
        files[f"classig/gold/{name}.conllup"] = GOLD_FIELDS
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder
