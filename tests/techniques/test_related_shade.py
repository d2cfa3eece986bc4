from tests.techniques.harness import YIN_YANG, Example, Family


class TestRelatedShade(Family):
    examples = {
        "related-shade": Example(YIN_YANG, "r1c1 unlike r5c5, r1c1=shaded", "r5c5=unshaded", "r1c1 unlike r5c5"),
    }
