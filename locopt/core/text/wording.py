"""How each language joins words. These are the fields of a Text, which is itself built on them."""

WITH_UNIT = {"en": "{} ({})", "zh": "{}（{}）"}
COMMA = {"en": ", ", "zh": "、"}
AND_MORE = {"en": "{shown} and {rest} more", "zh": "{shown} 等 {total} 项"}
