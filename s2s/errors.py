"""What every interface shows to its user as it stands."""

from pydantic import BaseModel, ValidationError


class InputError(ValueError):
    """Something the user gave us cannot be used. The message names the cause."""


class LengthLimitWarning(UserWarning):
    """The model never wrote its end token, so the translation stops at the length limit."""


def explain(error: ValidationError) -> str:
    """Pydantic's findings on one line, each after the field that it concerns."""
    return "; ".join(
        f"{'.'.join(map(str, finding['loc']))[:80]}: {finding['msg']}".removeprefix(": ")
        for finding in error.errors()[:5]
    )


def validated[Checked: BaseModel](kind: type[Checked], /, **fields: object) -> Checked:
    try:
        return kind.model_validate(fields)
    except ValidationError as error:
        raise InputError(explain(error)) from error
