"""Names and limits that the command line needs before it loads anything."""

METHODS = ("neural", "transformer", "ranker_svm", "ranker", "svm")
CLAUSE_METHODS = ("neural", "transformer", "rules", "tree")
# About ten long novels.
MAX_CHARACTERS = 5_000_000
