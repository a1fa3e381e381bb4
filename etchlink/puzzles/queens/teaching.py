"""How a book teaches Queens."""

from __future__ import annotations

from etchlink.puzzles.queens.puzzle import Queens
from etchlink.puzzles.teaching import Example, Teaching


class QueensTeaching(Teaching[Queens]):
    examples = (
        Example("last-cells", "ABCCC/ABDCC/ABDDC/AAAEC/AAAEE"),
        Example("one-in-one", "AAABB/AAAAB/ACADB/CCCDD/CEEEE"),
        Example(
            "one-in-one",
            "AAAAA/BAAAC/BAACC/BDEEE/BDDDD",
            reverse="A row or column whose open cells lie in one region fills that region.",
        ),
        Example(
            "needed-cell",
            "ABBCCDDDD/AABCDDDDE/ABBCFFEEE/GBBCFFFEF/GBBCCFFFF/GGGCCFHHH/GGGCCFFFH/GGGCIIIFH/GGGGIIIII",
            {"stars": 2},
        ),
        Example("crowding", "AAABB/CCADB/ECDDB/EDDDB/EEDDD"),
        Example("two-in-two", "AAABBB/AABBBB/CAAABB/CCADBD/CEFDDD/EEFFDD"),
        Example(
            "two-in-two",
            "ABBBBB/AAABBB/AAAAAC/DEAACC/DEEEFC/DDFFFF",
            reverse="Two rows or columns whose open cells lie in two regions fill those regions.",
        ),
        Example("many-in-many", "AABBBBC/ABBDBBC/EBDDDDC/EEEEDDD/FEEEEGG/FFFEEGG/FFEEEGG"),
        Example(
            "many-in-many",
            "EAAAAAB/ECDDAAB/ECCDAAG/EECAAAG/EEEFGGG/EEFFFGG/EEFFFFF",
            reverse="Three or more rows or columns whose open cells lie in as many regions fill those regions.",
        ),
        Example("x-wing", "AABBBC/AAAACC/DDAAEC/DEEEEE/EEEEEF/EEEFFF"),
        Example("leftover", "AAAABB/AAACBD/AEECDD/AFECDC/AFECCC/FFCCCC"),
        Example("what-if", "ABBBBB/AACCBB/ADCCBB/ADDEBF/AAAEFF/AAAEEE"),
    )
    words = "A cell is open until it is filled or crossed out. A region is named by its first cell in reading order."
    routine = ("last-cells",)


TEACHING = QueensTeaching()
