"""Workers and their duties."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from storage.base import IDS_NEVER_REUSED, Base, Id


class Lease(Base, kw_only=True):
    """A worker's right to write. Its id is the fencing token."""

    __tablename__ = "leases"
    __table_args__ = (IDS_NEVER_REUSED,)

    id: Mapped[Id] = mapped_column(init=False)
    renewed_at: Mapped[datetime]


class Role(Base, kw_only=True):
    """A duty that only one worker has at a time."""

    __tablename__ = "roles"

    name: Mapped[str] = mapped_column(primary_key=True)
    lease_id: Mapped[int] = mapped_column(ForeignKey("leases.id", ondelete="CASCADE"))
