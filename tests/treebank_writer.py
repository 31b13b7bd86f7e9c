"""An invented treebank in the style of TüBa-D/Z, written in each of its formats."""

import random
import re
from xml.sax.saxutils import quoteattr

# (LABEL:EDGE children) for nodes and form/tag/morphology/edge for words. @name marks a mention.
TEMPLATES = [
    "(SIMPX:-- (VF:- (NX=PER:ON@a NAME/NE/nsf/HD)) (LK:- (VXFIN:HD ruft/VVFIN/3sis/HD)) "
    "(MF:- (NX:OA@b ihren/PPOSAT/asm/-@a TIER/NN/asm/HD))) ./$./--/--",
    "(SIMPX:-- (VF:- (NX:ON@b Er/PPER/nsm3/HD)) (LK:- (VXFIN:HD hört/VVFIN/3sis/HD)) "
    "(MF:- (ADVX:MOD nicht/PTKNEG/--/HD)) ,/$,/--/-- (NF:- (SIMPX:MOD (C:- weil/KOUS/--/-) "
    "(MF:- (NX:ON@b er/PPER/nsm3/HD)) (VC:- (VXFIN:HD schläft/VVFIN/3sis/HD))))) ./$./--/--",
    "(SIMPX:-- (VF:- (PX:V-MOD Im/APPRART/dsm/- (NX:HD Garten/NN/dsm/HD))) (FKOORD:- (FKONJ:KONJ "
    "(LK:- (VXFIN:HD sucht/VVFIN/3sis/HD)) (MF:- (NX:ON@a sie/PPER/nsf3/HD))) und/KON/--/- "
    "(FKONJ:KONJ (LK:- (VXFIN:HD findet/VVFIN/3sis/HD)) (MF:- "
    "(NX:OA@b ihn/PPER/asm3/HD))))) ./$./--/--",
]
FIELDS = [
    "[VF NAME] [LK ruft] [MF ihren TIER] .",
    "[VF Er] [LK hört] [MF nicht] , [NF [LK weil] [MF er] [VC schläft]] .",
    "[VF Im Garten] [LK sucht] [MF sie] [KOORD und] [LK findet] [MF ihn] .",
]
FIELD_LABELS = ("VF", "LK", "MF", "VC", "NF", "C", "FKOORD", "FKONJ")


def articles(count):
    """For each article its sentences: number, words and nodes, each with its link or None."""
    rng, number = random.Random(0), 0
    for _ in range(count):
        name, animal = (
            rng.choice(["Anna", "Petra", "Jürgina"]),
            rng.choice(["Hund", "Kater", "Esel"]),
        )
        latest, sentences = {}, []
        for template in TEMPLATES:
            number += 1
            words, nodes, stack = [], [], []
            for item in re.findall(
                r"\(\S+|\)|[^\s()]+", template.replace("NAME", name).replace("TIER", animal)
            ):
                if item == ")":
                    stack.pop()
                    continue
                item, _, entity = item.partition("@")
                is_node = item[0] == "("
                key = 500 + len(nodes) if is_node else len(words)
                entry = {
                    "key": key,
                    "parent": stack[-1]["key"] if stack else 0,
                    "link": latest.get(entity),
                }
                if entity:
                    latest[entity] = (number, key)
                if is_node:
                    entry["label"], entry["edge"] = item[1:].split(":")
                    nodes.append(entry)
                    stack.append(entry)
                else:
                    entry["form"], entry["label"], entry["morph"], entry["edge"] = item.split("/")
                    entry["path"] = [
                        node["label"] for node in stack if node["label"] in FIELD_LABELS
                    ]
                    entry["parent"] *= entry["label"][0] != "$"
                    words.append(entry)
            sentences.append((number, words, nodes))
        yield sentences


def negra(count, version=4):
    lines = [
        "%% invented",
        f"#FORMAT {version}",
        "#BOT ORIGIN",
        *(f"{i}\tT000101.{i + 1}" for i in range(count)),
        "#EOT ORIGIN",
    ]
    for origin, sentences in enumerate(articles(count)):
        for number, words, nodes in sentences:
            lines.append(f"#BOS {number} 2 1100000000 {origin}")
            for entry in (*words, *nodes):
                form = entry.get("form", f"#{entry['key']}")
                columns = [
                    form,
                    entry.get("form", "--"),
                    entry["label"],
                    entry.get("morph", "--"),
                    entry["edge"],
                    str(entry["parent"]),
                ]
                comment = " %% R=anaphoric.{}:{}".format(*entry["link"]) if entry["link"] else ""
                lines.append("\t\t".join(columns[:1] + columns[1 + (version == 3) :]) + comment)
            lines.append(f"#EOS {number}")
    return "\n".join(lines) + "\n"


def export_xml(count):
    def name(number, key):
        return f"s{number}_{key + (key < 500)}"

    lines = ['<exml-doc><schema><node name="sentence"/></schema><body serialization="inline">']
    for index, sentences in enumerate(articles(count)):
        lines.append(f'<text xml:id="text_{index}" origin="T000101.{index + 1}">')
        for number, words, nodes in sentences:
            # Flat on purpose: only the parent attributes tell the tree.
            for entry in (*nodes, *words):
                attributes = {"xml:id": name(number, entry["key"]), "func": entry["edge"]}
                attributes |= {"parent": name(number, entry["parent"])} if entry["parent"] else {}
                if "form" in entry:
                    attributes |= {
                        "form": entry["form"],
                        "lemma": entry["form"],
                        "pos": entry["label"],
                        "morph": entry["morph"],
                    }
                else:
                    attributes["cat"] = entry["label"].partition("=")[0]
                element = "word" if "form" in entry else "node"
                link = (
                    f'<relation type="anaphoric" target="{name(*entry["link"])}"/>'
                    if entry["link"]
                    else ""
                )
                lines.append(
                    f"<{element} "
                    f"{' '.join(f'{k}={quoteattr(v)}' for k, v in attributes.items())}>{link}</{element}>"
                )
        lines.append("</text>")
    return "\n".join([*lines, "</body></exml-doc>"]) + "\n"


def conllu(count):
    lines = []
    for index, sentences in enumerate(articles(count)):
        lines.append(f"# newdoc id = T000101.{index + 1}")
        for number, words, _ in sentences:
            lines.append(f"# sent_id = s{number}")
            position = 0
            for word in words:
                parts = [(word["form"], word["label"])]
                if word["label"] == "APPRART":
                    lines.append(
                        "\t".join([f"{position + 1}-{position + 2}", word["form"], *"_" * 8])
                    )
                    parts = [("In", "APPR"), ("dem", "ART")]
                for form, tag in parts:
                    position += 1
                    misc = "WSD12" + (
                        f"|TopoField={'-'.join(word['path'])}" if word["path"] else ""
                    )
                    lines.append(
                        "\t".join(
                            [str(position), form, form, "X", tag, "NULL", "0", "dep", "_", misc, ""]
                        )
                    )
            lines.append("")
    return "\n".join(lines) + "\n"
