"""The memory of what has been imported."""

from sqlalchemy.orm import Mapped, mapped_column

from storage.base import Base


class Import(Base, kw_only=True):
    """Outlives what it brought in, so that a job which has fired or been removed does not come back."""

    __tablename__ = "imports"

    origin: Mapped[str] = mapped_column(primary_key=True)
