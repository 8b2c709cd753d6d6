"""Word lists for relative clauses, in Sudachi's normalised spellings.

They seed the classes that are closed. The open ones are induced: see `relative.parameters`.
"""

from typing import NamedTuple

from spacy_zero.lexicon.grammar import words

VERB_CLASSES = {
    "excluding": words("除く 除外 除ける"),
    "removing": words("省く 抜く 外す 差し引く 引く 控除 抜かす"),
    "existential": words("有る 無い 居る 多い 少ない 溢れる"),
    "including": words("含める 交える"),
    "containing": words("含む 合わせる 加える 入れる 込む 併せる"),
    "motion": words(
        "行く 来る 帰る 戻る 向かう 着く 到着 移る 移動 入る 引っ越す 通う 出掛ける 届く 移住 "
        "逃げる"
    ),
    "path": words(
        "歩く 走る 渡る 通る 飛ぶ 泳ぐ 登る 上る 下る 越える 辿る 横切る 通過 散歩 進む 巡る 歩む "
        "曲がる 流れる"
    ),
    "departure": words("出る 去る 離れる 出発 発つ 降りる 卒業 脱出 退去 飛び立つ 旅立つ 抜け出す"),
    "reciprocal": words(
        "結婚 会う 出会う 戦う 別れる 付き合う 喧嘩 対戦 握手 離婚 話し合う 争う 交際 契約 共演 "
        "知り合う"
    ),
    "receiving": words(
        "貰う 借りる 受け取る 教わる 習う 聞く 買う 受ける 譲り受ける 頂く 仕入れる 預かる"
    ),
    "making": words("作る 造る 建てる 編む 織る 製造 焼く 仕込む 醸造 折る 出来る"),
    "suffering": words(
        "死ぬ 亡くなる 倒れる 苦しむ 入院 休む 壊れる 失う 亡くす 負傷 遅れる 悩む 死亡 倒壊 "
        "止まる"
    ),
}  # fmt: skip

NOUN_FEATURES = {
    "durational": words("間 期間 時間 年間 日間 週間 分間 年月 歳月 月日 最中 内 日々 一生"),
    "temporal": words("時 とき 際 頃 日 年 朝 夜 瞬間 時期 時代 時点 当時 度 季節 タイミング 折"),
    "degree": words(
        "程度 度合 度合い 割合 比率 率 確率 頻度 回数 速度 量 ほど 程 くらい ぐらい 位 限り 以上 "
        "分 具合"
    ),
    "relative_time": words(
        "前 後 直前 直後 以前 以後 以降 以来 前日 前夜 前年 矢先 途端 末 挙げ句 後日 先"
    ),
    "result": words(
        "結果 残り 余り 釣り 御釣り 釣り銭 跡 痕 痕跡 形跡 傷 傷跡 匂い 臭い 香り 音 声 煙 疲れ "
        "報い 成果 甲斐 代金 利益 収益 儲け 報酬 罰 御礼 効果 影響 御陰 所為 反動 名残 代償 "
        "売り上げ 滓"
    ),
    "manner": words("方法 遣り方 仕方 手順 順番 順序 姿勢 態度 方式 手法 調子 形式 口調"),
    "material": words("材料 素材 原料 生地 木材 布 糸 毛糸 粘土 食材"),
    "faculty": words("目 耳 眼"),
}  # fmt: skip
# 翌週, 三日後 and 二年前 are all relative to the clause's event.
RELATIVE_TIME_PREFIXES = ("翌",)
RELATIVE_TIME_SUFFIXES = ("後", "前")
TOTALS = words("全員 全て 皆 全部 全体 全国 各国 合計 総額 毎日 残り 全域 一同 大半 多く")

# The clause's last words, in their written form, and the head noun.
IDIOMS = (
    ("見ぬ", "振り"), ("知らぬ", "振り"), ("知らぬ", "顔"), ("知らん", "顔"), ("何食わぬ", "顔"),
    ("合わせる", "顔"), ("聞く", "耳"), ("見る", "目"), ("立つ", "瀬"), ("付く", "島"),
    ("つく", "島"), ("打つ", "手"), ("返す", "言葉"), ("転ばぬ", "先"), ("開いた", "口"),
    ("出る", "幕"), ("見る", "影"), ("なす", "術"), ("非の打ち", "所"), ("思う", "壺"),
    ("行く", "末"),
)  # fmt: skip


class FixedExpression(NamedTuple):
    """`noun particle verb`, and the cases it leaves open. A `displaceable` noun can be the head."""

    noun: str
    particle: str
    verb: str
    cases: frozenset[str]
    displaceable: bool


def _fixed(displaceable: bool, cases: str, expressions: str) -> list[FixedExpression]:
    parts = (expression.split("/") for expression in expressions.split())
    return [
        FixedExpression(noun, mark, verb, words(cases), displaceable) for noun, mark, verb in parts
    ]


FIXED_EXPRESSIONS = (
    *_fixed(
        False, "ga wo",
        "気/に/入る 手/に/入れる 手/に/為る 目/に/為る 耳/に/為る 口/に/為る 気/に/為る"
    ),
    *_fixed(
        False, "ga wo",
        "身/に/付ける 身/に/つける 手/に/取る 後/に/為る 念頭/に/置く 視野/に/入れる"
    ),
    *_fixed(
        False, "ga",
        "手/に/入る 目/に/入る 気/に/成る 身/に/付く 姿/を/消す 幕/を/閉じる 目/を/引く"
    ),
    *_fixed(
        False, "ga ni",
        "間/に/合う 役/に/立つ 気/を/付ける 気/を/つける 足/を/運ぶ 世話/に/成る 目/を/通す"
    ),
    *_fixed(False, "ga2 ni", "気/が/付く 気/が/つく 腹/が/立つ"),
    *_fixed(
        True, "ga ni",
        "影響/を/与える 興味/を/持つ 関心/を/持つ 力/を/入れる 電話/を/掛ける 迷惑/を/掛ける"
    ),
    *_fixed(True, "ga", "注目/を/集める 役割/を/果たす 風邪/を/引く 被害/を/受ける 嘘/を/つく"),
)  # fmt: skip
