"""Numbers as the page and its charts write them."""

import math

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(probability: float) -> str:
    """Never rounds to 0% or 100% what is neither."""
    if 0.0995 <= probability < 0.995 or probability in (0, 1):
        return f"{probability:.0%}"
    if probability < 0.0005:
        return "<0.1%"
    return ">99.9%" if probability >= 0.9995 else f"{probability:.1%}"


def signed(value: float, digits: int = 2) -> str:
    """With a true minus sign, and none on a zero."""
    return f"{value:z.{digits}f}".replace("-", "−")


def decimal(value: float, digits: int = 3) -> str:
    return from_log(math.log(value) if value else -math.inf, digits)


def from_log(log: float, digits: int = 3) -> str:
    """A number of any size, given as its natural log: 0.42, or 3.1 × 10⁻⁵⁰⁰. Never 1e-05, since e is Euler's here."""
    if log == -math.inf:
        return "0"
    if math.log(1 - 0.5 * 10**-digits) <= log < 0:
        return ">0." + "9" * digits
    tens, rest = divmod(log / math.log(10), 1)
    if -3 <= tens < 6:
        return f"{float(f'{math.exp(log):.{digits}g}'):,.10g}"
    mantissa, carry = f"{10**rest:.{digits - 2}e}".split("e")
    return f"{mantissa} × 10{str(int(tens) + int(carry)).translate(_RAISED)}"
