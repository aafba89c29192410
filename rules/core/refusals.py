"""The form in which an order is refused."""

from rules.base.errors import Forbidden
from rules.base.text import code
from rules.orders.names import spoken
from rules.orders.order import Order


def refusal(order: Order, why: str) -> Forbidden:
    return Forbidden(f"{code(f'{spoken(order.ship)}: {order.spelled}')}: {why}")
