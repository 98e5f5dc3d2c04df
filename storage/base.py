"""What all tables share: the declarative base and column types that act alike on both databases."""

from datetime import UTC, date, datetime, time
from typing import Annotated, Any, ClassVar

from sqlalchemy import (
    BigInteger,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
)
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.orm import DeclarativeBase, MappedAsDataclass, mapped_column
from sqlalchemy.schema import CreateIndex

from storage.typed_json import UNREADABLE, DamagedCell, TypedJson

Json = dict[str, Any]

# Only a plain INTEGER key numbers itself on SQLite.
Id = Annotated[int, mapped_column(BigInteger().with_variant(Integer, "sqlite"), primary_key=True)]
ChatId = Annotated[int, mapped_column(ForeignKey("chats.id", ondelete="CASCADE"))]

# SQLite would reuse a deleted row's id, and an old button would then act on a new row.
IDS_NEVER_REUSED = {"sqlite_autoincrement": True}


def partial_index(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    return Index(name, *columns, unique=unique, info={"where": where})


# Naming each dialect's own option would load PostgreSQL's, which is 3 MB, into every bot on SQLite.
@compiles(CreateIndex)
def _create_index(create: CreateIndex, compiler: Any, **options: Any) -> str:
    statement, where = compiler.visit_create_index(create, **options), create.element.info.get("where")
    return f"{statement} WHERE {where}" if where else statement


class Moment(TypeDecorator[datetime]):
    """An aware time, stored as epoch seconds because SQLite drops offsets."""

    impl = Double
    cache_ok = True
    kind = datetime

    def read(self, text: str) -> datetime:
        return datetime.fromtimestamp(float(text), UTC)

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> float | None:
        return None if value is None else value.timestamp()

    def process_result_value(self, value: float | None, dialect: Dialect) -> datetime | None:
        try:
            return None if value is None else datetime.fromtimestamp(value, UTC)
        except UNREADABLE:
            raise DamagedCell(self.kind) from None


class IsoText(TypeDecorator[date | time]):
    """A day or a clock time, stored as ISO text, which sorts as it should."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[date] | type[time]) -> None:
        super().__init__()
        self.kind = kind

    def read(self, text: str) -> date | time:
        return self.kind.fromisoformat(text)

    def process_bind_param(self, value: date | time | None, dialect: Dialect) -> str | None:
        return None if value is None else value.isoformat()

    def process_result_value(self, value: str | None, dialect: Dialect) -> date | time | None:
        try:
            return None if value is None else self.read(value)
        except UNREADABLE:
            raise DamagedCell(self.kind) from None


class Base(MappedAsDataclass, DeclarativeBase, eq=False, repr=False):
    """JSON columns are not watched for changes in place: assign a new value."""

    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInteger,
        str: Text,
        datetime: Moment,
        date: IsoText(date),
        time: IsoText(time),
        Json: TypedJson(Json),
        list[Json]: TypedJson(list[Json]),
        list[str]: TypedJson(list[str]),
    }
