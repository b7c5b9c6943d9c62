"""What every notifier is given."""

from dataclasses import dataclass

# Each notifier has this long.
TIMEOUT_SECONDS = 10
TEST_MESSAGE = "This is how an alert will reach you"


@dataclass(frozen=True)
class Notification:
    """A text for the user. Neither `title` nor `message` may hold a control character."""

    # The title is our own text, such as a host's name. The message may hold anything that a session is named.
    title: str
    message: str
    # The process in whose terminal the user would see it.
    process_id: int | None

    @property
    def line(self) -> str:
        """Both texts as one. The title comes first, so that the message's start is never read as an option."""
        return f"{self.title}: {self.message}"
