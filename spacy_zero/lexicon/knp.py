"""What the KNP format calls our cases and exophors."""

from spacy_zero.types import Case, Exophor

CASE_NAMES = {Case.GA: "ガ", Case.WO: "ヲ", Case.NI: "ニ", Case.GA2: "ガ２"}
EXOPHOR_NAMES = {Exophor.AUTHOR: "著者", Exophor.READER: "読者", Exophor.SOMEONE: "不特定:人"}
