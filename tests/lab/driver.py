"""The page's side of the conversation, without a browser."""

import json

import numpy as np

from perceptron.lab.exchange import exchange
from perceptron.lab.lab import Lab
from perceptron.lab.own_rule import recorder, recordings


def text_of(nodes):
    return "".join(node if isinstance(node, str) else text_of(node[2:]) for node in nodes)


class Driver:
    def __init__(self, link="", size=(800, 600), charts=False):
        recordings.forget()  # As in a new Python.
        self.lab, self.readouts, self.reply, self.buffers = Lab(), {}, {}, []
        self.entries, self.places = [], []
        """The browser's history, up to the present entry, and which entry each visit is at."""
        self.letters = []
        """The labels of each frame that the page has been asked to letter."""
        sizes = {"figure": size} | ({"history": (360, 150), "curve": (360, 150)} if charts else {})
        self.do("page.display", sizes=sizes, ratio=1, theme="light")
        self.do("opening.address", link=link, first=True)

    def send(self, kind, payload=None, **arguments):
        """One action, and nothing after it."""
        if kind == "opening.address":
            if not arguments.pop("back", False):
                self.entries.append(arguments["link"])
            arguments["visit"] = len(self.places)
            self.places.append(len(self.entries) - 1)
        action = json.loads(json.dumps({"type": kind, "payload": payload is not None} | arguments))
        reply, self.buffers = exchange(self.lab, [action], payload)
        self.reply = json.loads(json.dumps(reply, allow_nan=False))
        self.readouts |= self.reply["readouts"]
        for visit, link, turned in self.reply["links"]:
            if turned:
                self.entries.append(link)
                self.places[visit] = len(self.entries) - 1
            self.entries[self.places[visit]] = link
        return self

    def do(self, kind, payload=None, **arguments):
        """An action, and then all the work that it starts."""
        self.send(kind, payload, **arguments)
        while self.reply["busy"] or self.news.get("ask"):
            if self.news.get("ask"):
                self.ferry()
            elif request := self.news.get("letter"):  # Its pixels go back without their labels.
                self.letters.append([label[0] for label in request["frame"]["labels"]])
                self.send("files.lettered", bytes(self.buffers[-1]), ticket=request["ticket"])
            else:
                self.send("page.tick", elapsed=0.1)
        return self

    def ferry(self, slices=20, lost=""):
        """Take the lab's question to the recorder, here with no sandbox, and its replies back."""
        ask, replies, numbers = self.news["ask"], [], b""
        request = ask["request"], bytes(self.buffers[-1]) if ask["request"] else None
        while len(replies) < slices and (answer := recorder.handle(*request))[0]:
            request, numbers = ("", None), numbers + b"".join(answer[1])
            replies.append(answer[0])
        return self.send("code.heard", numbers, ticket=ask["ticket"], replies=replies, lost=lost)

    def press(self, button):
        """ "run" or "check", on the code that the editor shows."""
        return self.do(f"code.{button}", shown=self.readouts["value:source"])

    def visit(self, link, payload=None):
        """Enter an address."""
        return self.do("opening.address", payload, link=link)

    def back(self, payload=None):
        self.send("page.rest")
        del self.entries[-1]
        return self.do("opening.address", payload, link=self.entries[-1], back=True)

    def open(self, contents, name="t.csv", **more):
        contents = contents.encode() if isinstance(contents, str) else contents
        return self.do("opening.file", contents, name=name, **more)

    def set(self, name, value):
        return self.do("edit.control", name=name, value=str(value))

    def at(self, pixel):
        pen = self.lab.picture("figure").pen
        return {"x": float(pixel[0] / pen.width), "y": float(pixel[1] / pen.height)}

    def grip(self, name):
        grips = self.lab.picture("figure").pen.grips.in_turn(self.scene.selected)
        return next(grip for grip in grips if grip.name == name)

    def drag(self, start, by, gesture=1, touch=False):
        self.do("pointer.press", canvas="figure", gesture=gesture, touch=touch, **self.at(start))
        for share in (0.5, 1):
            self.do("pointer.move", gesture=gesture, **self.at(start + share * np.array(by)))
        return self.do("pointer.release", gesture=gesture)

    def tap(self, pixel, touch=False):
        self.do("pointer.press", canvas="figure", touch=touch, **self.at(pixel))
        return self.do("pointer.release")

    def pixel_of(self, index):
        return self.lab.picture("figure").pen.grips.cloud.pixels()[index]

    def text(self, name):
        return text_of(self.readouts[f"content:{name}"])

    def saved(self, kind):
        """The bytes of an exported file."""
        return bytes(self.do(f"files.{kind}").buffers[-1])

    @property
    def news(self):
        return self.reply["news"]

    @property
    def scene(self):
        return self.lab.scene

    @property
    def weights(self):
        return [*self.lab.subject.w.tolist(), self.lab.subject.b]

    @property
    def message(self):
        return self.text("message-text")

    @property
    def flags(self):
        return self.readouts["flags"]

    @property
    def link(self):
        return self.send("page.rest").entries[-1]
