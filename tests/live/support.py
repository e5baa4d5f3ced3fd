"""A class with no browser: its routes, driven as the pages drive them."""

import secrets
from contextlib import ExitStack

from starlette.testclient import TestClient

from htp_core.classroom import roster, teacher
from htp_core.live.server import class_app

KEY = "k" * 32


class Classroom(ExitStack):
    def __init__(self, runs):
        super().__init__()
        self.runs = runs
        self.restart()
        self.teacher = Browser(self, {teacher.COOKIE: KEY})

    def restart(self):
        self.close()
        app = class_app(self.runs, lambda: "http://192.0.2.7:8501")
        self.client = self.enter_context(TestClient(app, "http://localhost:8501", follow_redirects=False))

    def visitor(self):
        return Browser(self, {roster.COOKIE: secrets.token_hex(16)})

    def student(self, name):
        visitor = self.visitor()
        assert visitor.post("class/join", name=name) is None
        return visitor

    def do(self, command, /, slide=None, **arguments):
        return self.teacher.post(f"teacher/do/{command}", slide=slide, arguments=arguments)

    def view(self):
        return self.teacher.view("teacher")


class Browser:
    def __init__(self, classroom, cookies):
        self.classroom, self.cookies = classroom, cookies

    @property
    def folder(self):
        return roster.folder_of(self.classroom.runs, self.cookies[roster.COOKIE])

    @property
    def headers(self):
        return {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}

    def ask(self, path, method="GET", **options):
        self.classroom.client.cookies.clear()
        return self.classroom.client.request(method, f"/{path}", headers=self.headers, **options)

    def get(self, path):
        return self.ask(path).json()

    def post(self, path, /, **body):
        return self.ask(path, "POST", json=body).json()

    def view(self, page="class", **headers):
        self.classroom.client.cookies.clear()
        with self.classroom.client.websocket_connect(f"/{page}/follow", headers=self.headers | headers) as socket:
            return socket.receive_json()

    def vote(self, option):
        return self.post("class/vote", ballot=self.view()["slide"]["ballot"], option=option)

    def move(self, view, do, **more):
        return self.post("class/contest", do=do, turn=view["turn"], picks=view["picks"], **more)


def careful_option(options, goal, been):
    """Of a map's options: take the coin, or else go by a known way to the goal or to where one has least been."""
    known = {index: each.split()[-2] for index, each in enumerate(options) if each.endswith("(known)")}
    index = min(
        known,
        key=lambda index: (
            known[index] != "coin",
            known[index] != goal.removeprefix("room_"),
            been.count(known[index]),
        ),
    )
    been.append(known[index])
    return index


def play_carefully(student, view):
    """The present map, to its end, one move a plan. Gives every view on the way."""
    views, been, goal = [view], [], view["page"]["title"].split()[-1]
    while not view["has_ended"]:
        option = careful_option(view["page"]["quiz"]["options"], goal, been)
        views.append(picked := student.move(view, "pick", option=option))
        views.append(view := student.move(picked, "send"))
    return views
