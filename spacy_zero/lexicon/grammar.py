"""Closed lists of grammatical words, in Sudachi's normalised spellings."""

from pathlib import Path


def words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


# Verbs that make a predicate of the noun before them: 検討する, ご利用いただく.
LIGHT_VERBS = words("為る 致す 出来る 頂く 下さる 為さる 申し上げる 申す 願う")
# Verbs and adjectives that are auxiliaries after て.
TE_AUXILIARIES = words(
    "居る おる 有る 置く おく 仕舞う 行く 来る 見る 呉れる 下さる 貰う 頂く 上げる 遣る 欲しい "
    "いらっしゃる 参る 無い 御座る 差し上げる 見せる"
)
# Verbs that are auxiliaries after a passive or causative: 愛され続ける.
PHASE_VERBS = words("続ける 始める 過ぎる 出す 得る 掛ける 終える 切る")
# Verbs that are part of a particle after に: について, によると.
PARTICLE_VERBS = words(
    "つく 付く 就く 因る よる 於く おく 対する 関する 取る とる 際する 応ずる 応じる"
)
# One predicate to the corpora, and several words to Sudachi. The first word gives the rest.
SET_PREDICATES = {
    "気": ("に", "入る"), "御世話": ("に", "成る"), "楽しみ": ("に", "為る"),
    **dict.fromkeys(words("勿体 とんでも 何気 満遍"), ("無い",)),
    **dict.fromkeys(words("仕方 しょう"), ("が", "無い")),
}  # fmt: skip
# Interjections that take ございます.
GREETINGS = words("有り難う おめでとう")
# Nouns that make a verb with になる, and whose prefix Sudachi does not split off.
HONORIFIC_STEMS = words("御覧 ご利用 御宿泊")
# The kana that a verb's continuative form can end in.
STEM_ENDINGS = words("い き ぎ し じ ち び み り え け げ せ ぜ て で ね べ め れ")
FORMAL_NOUNS = words(
    "こと 事 の 物 もの 為 ため 筈 はず 訳 わけ 所 ところ よう 積もり つもり 儘 まま 由"
)
# Nouns to Sudachi that are adjectives before の (最新の): JUMAN's ナノ形容詞.
NO_ADJECTIVES = words(Path(__file__).with_name("no_adjectives.txt").read_text("utf-8"))
# Particles that a clause modifies as it does a noun: 驚くほど.
DEGREE_PARTICLES = words("ほど 程 くらい ぐらい 位")
SENTENCE_ENDS = words("。 ! ? .")
QUOTES = {"「": "」", "『": "』", "“": "”"}
CASE_MARKERS = words("が を に で と から より まで へ の")
TOPIC_MARKERS = words("は も")
# Those that say what the sentence is about. も only adds to it.
THEME_MARKERS = words("は とは")
# Particles that may part a predicate from its ending: 振り向きさえしない.
FOCUS_MARKERS = words("は も さえ すら こそ や")

SAME_ONES = words(
    "同氏 同社 同校 同市 同町 同県 同省 同国 同店 同作 同書 同誌 同紙 同党 同団体 同大学"
)
COMPANY_ENDINGS = words(
    "社 電機 電気 電力 電鉄 商事 物産 工業 産業 製作所 製薬 "
    "自動車 銀行 証券 建設 航空 鉄道 新聞 食品 化学 グループ"
)
TITLES = words(
    "さん 様 君 ちゃん 氏 殿 先生 社長 会長 部長 課長 "
    "教授 監督 選手 首相 大臣 大統領 知事 市長 議員"
)
FIRST_PERSON = words(
    "私 わたし わたくし 僕 俺 我々 我 私達 私共 あたし 当方 小生 筆者 当社 弊社 当店 当院"
)
SECOND_PERSON = words("貴方 あなた 君 御前 皆さん 皆様 貴社 御社 あんた 貴女")

# Minami's classes, as Yoshimoto uses them: how freely the subject changes across the conjunctive.
CONJUNCTIVE_CLASSES = {
    **dict.fromkeys(words("ながら つつ て で 連用"), "A"),
    **dict.fromkeys(words("ば と たら なら ので のに ても たり"), "B"),
    **dict.fromkeys(words("が から けれど けど けれども し"), "C"),
}

INFLECTIONS = {
    "れる": "passive", "られる": "passive", "せる": "causative", "させる": "causative",
    "しめる": "causative", "出来る": "potential", "たい": "desiderative", "欲しい": "desiderative",
    "ない": "negative", "無い": "negative", "ず": "negative", "た": "past", "ます": "polite",
    "です": "polite", "御座る": "polite", "居る": "progressive", "てる": "progressive",
    "おる": "progressive", "有る": "resultant", "呉れる": "receiving", "下さる": "receiving",
    "貰う": "getting", "頂く": "getting", "上げる": "giving", "遣る": "giving",
    "差し上げる": "giving", "致す": "humble", "申し上げる": "humble", "参る": "humble",
    "為さる": "honorific", "いらっしゃる": "honorific", "易い": "tough", "難い": "tough",
    "辛い": "tough", "なれる": "potential",
}  # fmt: skip
