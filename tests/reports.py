"""Names that a careless writer would take for a formula, a script or a command."""

NAMES = [
    "=1+1",
    "<script>alert(1)</script>",
    "50% & $x_1^$ #\\input{a}",
    "[埇桥] -- *",
    "Mayagüez",
    "Уфа ≤ α",
]
