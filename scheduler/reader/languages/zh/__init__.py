"""Chinese. Only its script is here, because this module is loaded to find a sentence's language.

Text is cut at the longest word that the tables hold, which goes wrong where words overlap: 一下 and 下午 in
周一下午. So a word that may overlap another is written in the patterns character by character, and the
longest phrase settles it. A word that only looks like a time, such as 一下 or 5号线, is an `idiom`.
"""

SCRIPT = "(?![毎曜])[\u4e00-\u9fff]"  # Only Japanese names its days with those two.
