"""What the KNP format calls our cases, exophors and parts of speech."""

from spacy_zero.types import Case, Exophor

CASE_NAMES = {Case.GA: "ガ", Case.WO: "ヲ", Case.NI: "ニ", Case.GA2: "ガ２"}
EXOPHOR_NAMES = {Exophor.AUTHOR: "著者", Exophor.READER: "読者", Exophor.SOMEONE: "不特定:人"}

# JUMAN's part of speech and subdivision, with their numbers, by the start of Sudachi's tag.
PARTS_OF_SPEECH = {
    "名詞-固有名詞-人名": "名詞 6 人名 5", "名詞-固有名詞-地名": "名詞 6 地名 4",
    "名詞-固有名詞": "名詞 6 固有名詞 3", "名詞-数詞": "名詞 6 数詞 7",
    "名詞-普通名詞-サ変": "名詞 6 サ変名詞 2", "名詞": "名詞 6 普通名詞 1",
    "代名詞": "名詞 6 普通名詞 1", "動詞": "動詞 2 * 0", "形容詞": "形容詞 3 * 0",
    "形状詞": "形容詞 3 * 0", "助動詞": "助動詞 5 * 0",
    "副詞": "副詞 8 * 0", "助詞-格助詞": "助詞 9 格助詞 1", "助詞-接続助詞": "助詞 9 接続助詞 3",
    "助詞-終助詞": "助詞 9 終助詞 4", "助詞": "助詞 9 副助詞 2", "接続詞": "接続詞 10 * 0",
    "連体詞": "連体詞 11 * 0", "感動詞": "感動詞 12 * 0", "接頭辞": "接頭辞 13 名詞接頭辞 1",
    "接尾辞-動詞的": "接尾辞 14 動詞性接尾辞 7", "接尾辞-形": "接尾辞 14 形容詞性述語接尾辞 5",
    "接尾辞": "接尾辞 14 名詞性名詞接尾辞 2", "補助記号-句点": "特殊 1 句点 1",
    "補助記号-読点": "特殊 1 読点 2", "補助記号-括弧開": "特殊 1 括弧始 3",
    "補助記号-括弧閉": "特殊 1 括弧終 4", "": "特殊 1 記号 5",
}  # fmt: skip
