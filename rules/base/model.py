"""The base of every stored or validated shape."""

from typing import Any, Self, cast

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, with no unknown keys and no NaN or infinity."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_by_name=True, serialize_by_alias=True
    )

    @classmethod
    def taken_from(cls, other: BaseModel, **changes: Any) -> Self:
        """Build one from the fields that it shares with another model, without validating them again.

        Nothing else comes across: no field that this class does not list, and no `cached_property`, which
        `model_copy` would carry over stale.
        """
        shared = cls.model_fields.keys() & type(other).model_fields.keys()
        return cast(Self, cls.model_construct(**{name: getattr(other, name) for name in shared} | changes))
