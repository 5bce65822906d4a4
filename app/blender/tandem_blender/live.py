"""An interactive session, which is sent only what has changed."""

import time

from . import status
from .edits import edits_between
from .live_warnings import LiveWarnings
from .messages import Message, scene_value
from .server import Server, progress_text
from .status import TandemError, Unsupported, names_in

# While edits come faster than this, pictures are shown as they are.
SETTLING_SECONDS = 0.2
# To learn which warnings still hold takes a whole compilation, so it waits for such a pause.
QUIET_SECONDS = 1.0
# A redraw is held back for so long at most, to show the edit that caused it.
PATIENCE_SECONDS = 0.04
# Until the samples are done, the denoiser rests for this many times as long as it worked.
DENOISER_REST = 2


class LiveSession:
    def __init__(self, server: Server, unsupported: Unsupported) -> None:
        self.server = server
        self.unsupported = unsupported
        self.warnings = LiveWarnings()
        self.picture: Message = {}
        self.text = "Loading the scene"
        self.is_current = False  # Whether the pixels show all edits.
        self.is_finished = False
        self._sent: Message = {}
        self._wanted = self._sent
        self._options: Message = {}
        self._revision = 0  # Of the session, with all that was sent.
        self._is_paused = False
        self._is_stale = False
        self._has_other_passes = False  # The server's picture may lack those that are read.
        self._can_denoise = True
        self.denoises_from = 1  # Samples.
        self._latest: Message = {}  # The server's picture, without its pixels.
        self._shown_revision = -1
        self._is_prompt = False  # Whether the last edit was shown within our patience.
        self._is_denoised = False  # The picture that is shown, of the scene as it is.
        self._denoising_due = 0.0
        self._read_at = self._edited_at = 0.0
        # The requests that are under way, by what they are for.
        self._awaited: dict[str, int] = {}

    def show(self, scene: Message, options: Message, is_paused: bool) -> None:
        self._wanted = scene
        if not self._sent:
            self.server.post("load", scene=scene_value(scene))
            self.server.post("start", options=options | {"interactive": True})
            self._sent = scene
            self._start_again()
        elif options != self._options:
            self._has_other_passes |= options.get("passes") != self._options.get("passes")
            self.server.post("options", options=options)
            self._start_again()
        self._options = options
        if is_paused != self._is_paused:
            self.server.post("pause" if is_paused else "resume")
            self._is_paused = is_paused
        self._send_edits()

    def _send_edits(self) -> None:
        """One batch at a time, so that a slow scene skips states instead of falling behind."""
        if "edit" in self._awaited or self._wanted is self._sent:
            return
        edits = edits_between(self._sent, self._wanted)
        self._sent = self._wanted
        if edits:
            self._awaited["edit"] = self.server.post("edit", edits=edits)
            self.warnings.note_edits({edit["path"] for edit in edits}, self._sent)
            self._start_again()

    def _start_again(self) -> None:
        self._awaited["revision"] = self.server.post("revision")
        self.is_current = self.is_finished = self._is_denoised = False
        self._edited_at = time.monotonic()
        self._denoising_due = self._edited_at + SETTLING_SECONDS

    def poll(self, seconds: float = 0) -> bool:
        """Takes in what has arrived or comes in that time, and tells whether there was anything."""
        has_news = False
        while message := self.server.receive(0 if has_news else seconds):
            has_news = True
            if "event" in message:
                self._take_event(message)
            else:
                self._take_answer(message)
        self._send_edits()
        if not self._awaited.keys() & {"read", "denoise"}:
            self._ask_for_picture()
        is_quiet = not self._awaited and time.monotonic() - self._edited_at > QUIET_SECONDS
        if self.warnings.are_in_doubt and is_quiet:
            self.warnings.are_in_doubt = False
            self._awaited["info"] = self.server.post("info")
        return has_news

    def catch_up(self) -> None:
        """Waits for the first picture of the edits, unless the last one was slow to come."""
        deadline = self._edited_at + PATIENCE_SECONDS
        while self._is_prompt and not self.is_current:
            left = deadline - time.monotonic()
            self._is_prompt = left > 0
            self.poll(max(left, 0))

    def is_settling(self) -> bool:
        """Whether an edit has only just been made, so that its first picture is awaited."""
        return time.monotonic() - self._edited_at < SETTLING_SECONDS

    def _is_edited(self) -> bool:
        return bool(self._awaited.keys() & {"edit", "revision"})

    def _ask_for_picture(self) -> None:
        """Once a denoised picture is shown, no noisy one follows it until the next edit."""
        now = time.monotonic()
        latest = self._latest if self._latest.get("revision", -1) >= self._revision else {}
        denoises = self._can_denoise and self._options.get("denoising_guides", False)
        is_finished = latest.get("finished", False)
        is_due = is_finished or (
            now >= self._denoising_due and latest.get("samples", 0) >= self.denoises_from
        )
        is_wanted = self._is_stale or not self._is_denoised
        # To read more samples of a state that is past would hold up the picture of the new one.
        is_past = self._is_edited() or not latest
        is_shown = self._latest.get("revision", -1) <= self._shown_revision
        if is_past and (is_shown or self._has_other_passes):
            return
        passes = ["combined", *self._options.get("passes", ())]
        if denoises and is_due and is_wanted and not self._awaited:
            self._is_stale, self._read_at = False, now
            self._awaited["denoise"] = self.server.post_read(
                passes=passes, denoise=True, gives_way=True
            )
        elif self._is_stale and not (denoises and self._is_denoised):
            self._is_stale = False
            self._awaited["read"] = self.server.post_read(passes=passes)

    def _take_event(self, event: Message) -> None:
        if event["event"] == "frame":
            self._is_stale = True
            self._latest = event["picture"]
        elif event["event"] == "progress":
            self.text = progress_text(event)
        elif event["event"] == "warning":
            if not self.warnings.take(event["message"], self._sent):
                self.unsupported.add(event["message"])
        elif event["event"] == "info":
            self.unsupported.add_note(event["message"])
        elif event["event"] == "ended":
            # Another edit may mend the scene, so the session goes on.
            self.text = event["error"] or "Rendering Done"
            self._awaited["devices"] = self.server.post("devices")
            if not event["error"] and "edit" not in self._awaited:
                self._awaited["coincidences"] = self.server.post("coincidences")

    def _take_answer(self, answer: Message) -> None:
        purpose = next((key for key, sent in self._awaited.items() if sent == answer["id"]), "")
        self._awaited.pop(purpose, None)
        if "error" in answer and purpose == "denoise":
            self._can_denoise, self._is_stale = False, True
            self.unsupported.add(f"The picture is not denoised: {answer['error']}")
        elif purpose == "info":
            # It fails as the render does, which has told why.
            if "error" not in answer and not self.warnings.are_in_doubt:
                self.warnings.replace(answer["result"]["warnings"], self._sent)
        elif "error" in answer:
            raise TandemError(answer["error"])
        elif purpose == "coincidences" and "edit" not in self._awaited:
            self.unsupported.add_coincidences(answer["result"], names_in(self._sent))
        elif purpose == "revision":
            self._revision = answer["result"]
            # An edit that changes nothing brings no new frame.
            self._is_stale = self._is_stale or self._latest.get("revision") == self._revision
        elif purpose == "devices":
            status.latest.note_health(answer["result"])
        elif purpose == "denoise" and answer["result"] is None:
            self._is_stale = True
        elif purpose in ("read", "denoise"):
            self._take_picture(answer["result"], is_denoised=purpose == "denoise")

    def _take_picture(self, picture: Message, is_denoised: bool) -> None:
        self.picture = picture
        self._shown_revision, was_current = picture["revision"], self.is_current
        self.is_current = not self._is_edited() and picture["revision"] >= self._revision
        if not self.is_current:
            return
        now = time.monotonic()
        self._has_other_passes = False
        if not was_current:
            self._is_prompt = now - self._edited_at < PATIENCE_SECONDS
        denoises = self._can_denoise and self._options["denoising_guides"]
        self.is_finished = picture["finished"] and (is_denoised or not denoises)
        self._is_denoised = is_denoised
        if is_denoised:
            self._denoising_due = now + DENOISER_REST * (now - self._read_at)
