"""A player at the page, who has only his finger or his mouse."""

FLAGS = ["--disable-background-networking", "--disable-gpu", "--disable-quic"]
SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# Where each thing's own origin is on the screen, and whether a tap there would reach the chart.
_PLACES = """things => things.map(thing => {
    const {x, y} = new DOMPoint(thing.cx?.baseVal.value, thing.cy?.baseVal.value).matrixTransform(thing.getScreenCTM());
    const over = [[0, 0], [-12, 12], [12, 12], [12, -12]].map(([a, b]) => document.elementFromPoint(x + a, y + b));
    return {x, y, name: thing.dataset.name, clear: over.every(one => one?.closest("#chart"))};
})"""


class Player:
    def __init__(self, page, touch):
        self.page, self.touch, self.game = page, touch, None

    async def settled(self):
        await self.page.wait_for_selector('#panel[aria-busy="false"]', state="attached")

    async def press(self, selector):
        target = self.page.locator(selector).first
        await (target.tap() if self.touch else target.click())
        await self.settled()

    async def tap(self, place):
        await (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(place["x"], place["y"])
        await self.settled()

    async def places(self, selector):
        return [place for place in await self.page.eval_on_selector_all(selector, _PLACES) if place["clear"]]

    async def ship(self, name):
        return next((one for one in await self.places(".hull[data-name]") if one["name"] == name), None)

    async def tap_ship(self, name):
        await self.tap(await self.ship(name))

    async def type(self, text):
        await self.page.fill("#typed", text)
        await self.page.press("#typed", "Enter")
        await self.settled()

    async def reads(self, selector):
        return await self.page.inner_text(selector)

    async def sees(self, selector, words):
        """Wait for words to appear."""
        await self.page.locator(selector, has_text=words).wait_for()
