import re
from html import unescape

import pytest


class Part:
    """Some HTML that the screen fetched."""

    def __init__(self, response):
        assert response.status_code == 200, response.text
        self.html = response.text

    @property
    def text(self):
        """What a person reads in it, with its cards open."""
        shown = self.html.replace('<span class="when-shut">/</span>', "")
        inline = re.sub(r"</?(span|strong)\b.*?>", "", shown)
        return " ".join(unescape(re.sub(r"<.*?>", " ", inline, flags=re.DOTALL)).split())

    @property
    def result(self):
        """The verdict and its working, in a card's odds."""
        return re.search(r'class="result answer">(.*?)<details', self.html, re.DOTALL)[1].strip()

    def values(self, attribute):
        return [*map(unescape, re.findall(rf' {attribute}="(.*?)"', self.html))]

    @property
    def errors(self):
        """Each refusal in a form, by the name of its field and which of that field's boxes."""
        found, boxes = {}, []
        pattern = r'<input[^>]* name="(\w+)"|<p class="error" role="alert">(.*?)</p>'
        for name, error in re.findall(pattern, self.html):
            boxes += [name] if name else []
            if error:
                found[boxes[-1], boxes.count(boxes[-1]) - 1] = unescape(error)
        return found


class Screen:
    """Fetches the parts of the GM's screen, as its scripts do."""

    def __init__(self, http):
        self.http = http

    def page(self, address):
        return Part(self.http.get(address))

    def part(self, path, **asked):
        return Part(self.http.get(f"/parts/{path}", params=asked))

    def top_box(self, typed, **asked):
        return self.part("find", box="top", typed=typed, **asked)

    def odds(self, object_id=0, **asked):
        return self.part(f"objects/{object_id}/odds", **asked)


@pytest.fixture
def screen(serve):
    return Screen(serve().http)
