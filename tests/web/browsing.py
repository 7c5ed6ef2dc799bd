"""A browser tab on the page, with the few moves that tests and benchmarks make."""


class Tab:
    def __init__(self, browser, **options):
        viewport = {"width": 1440, "height": 900}
        self.page = browser.new_context(viewport=viewport, reduced_motion="reduce", **options).new_page()
        self.page.set_default_timeout(60_000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def go(self, url):
        self.page.goto(url)
        return self.settle()

    def forget(self, address):
        """Leaves nothing of its visitor behind."""
        self.page.goto("about:blank")
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.context.set_offline(False)
        self.page.mouse.move(0, 0)
        stored = {"origin": address.rstrip("/"), "storageTypes": "local_storage"}
        self.page.context.new_cdp_session(self.page).send("Storage.clearDataForOrigin", stored)
        self.errors, self.requests = [], []
        return self

    def settle(self):
        self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        return self

    def rest(self):
        """Waits until what the page draws ahead of need is drawn."""
        self.page.wait_for_function("() => !page.viewer.drawing.jobs.length")
        return self

    def type(self, text, into="#source textarea"):
        self.page.fill(into, text)
        self.page.press(into, "Enter")
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        return self.settle()

    def text(self, selector):
        return self.page.locator(selector).first.inner_text()

    def click_in_chart(self, chart, x, y):
        """At data coordinates."""
        plot = self.page.locator(f"[data-chart={chart}] .js-plotly-plot")
        plot.scroll_into_view_if_needed()
        left, top = plot.evaluate(
            """(plot, [x, y]) => {
                const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
                return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
            }""",
            [x, y],
        )
        self.page.mouse.move(left, top)
        self.page.wait_for_selector(f"[data-chart={chart}] .clickable")
        self.page.mouse.click(left, top)
        return self.settle()

    def traces(self, chart):
        return self.page.locator(f"[data-chart={chart}] .js-plotly-plot").evaluate("plot => plot.data")

    @property
    def url(self):
        """The page writes its address after the next paint."""
        return self.page.evaluate("new Promise(resolve => afterPaint(() => resolve(location.href)))")

    @property
    def step(self):
        return int(self.text("[data-step-number]"))

    def download(self, click):
        with self.page.expect_download() as download:
            click()
        return download.value.path().read_bytes()
