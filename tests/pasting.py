"""Following the advice in an error message, as a user who pastes it would."""

import re
import tomllib

VALUE = r'\{[^{}]*\}|\[[^\]]*\]|"[^"]*"|true|false|\d+(?:\.\d+)?(?:e[-+]?\d+)?'


def advised(refusal, key, choice=0):
    """One of the `key = value` lines in the message that `pytest.raises` caught."""
    return tomllib.loads(re.findall(rf"\b{key} = (?:{VALUE})", str(refusal.value))[choice])
