"""Shows a desktop notification on macOS, Windows, WSL or Linux. No text ever becomes part of a script."""

import sys

from statusline_theme.serve.notifiers.notification import TIMEOUT_SECONDS, Notification
from statusline_theme.system.environment import Environment
from statusline_theme.system.programs import ProgramError

_MARKUP_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_APPLESCRIPT = ("on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run")
# Windows shows a toast only for an application that it knows, so this one goes under PowerShell's own id.
_POWERSHELL_ID = r"{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe"
_POWERSHELL_SCRIPT = (
    "$ErrorActionPreference = 'Stop'",
    "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications,"
    " ContentType = WindowsRuntime]",
    "$xml = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)",
    "$texts = $xml.GetElementsByTagName('text')",
    "$null = $texts.Item(0).AppendChild($xml.CreateTextNode($env:STATUSLINE_TITLE))",
    "$null = $texts.Item(1).AppendChild($xml.CreateTextNode($env:STATUSLINE_MESSAGE))",
    f"$manager::CreateToastNotifier('{_POWERSHELL_ID}').Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
)


def notify(environment: Environment, notification: Notification) -> str:
    """Show the notification on this machine's desktop, and return the way that it went."""
    if environment.variable("SSH_CONNECTION"):
        raise ProgramError("you are connected over ssh")
    if sys.platform == "darwin":
        return _notify_on_macos(environment, notification)
    # WSL has Windows' programs on its PATH.
    if sys.platform == "win32" or environment.find_program("powershell.exe"):
        return _notify_on_windows(environment, notification)
    return _notify_over_dbus(environment, notification)


def _notify_on_macos(environment: Environment, notification: Notification) -> str:
    """Have osascript show the notification. Its options end at the title, so the message may start with a dash."""
    script = [word for line in _APPLESCRIPT for word in ("-e", line)]
    environment.run(["osascript", *script, notification.title, notification.message], TIMEOUT_SECONDS)
    return "the Notification Center, under the name Script Editor"


def _notify_on_windows(environment: Environment, notification: Notification) -> str:
    """Have Windows PowerShell show the notification as a toast."""
    texts = {"STATUSLINE_TITLE": notification.title, "STATUSLINE_MESSAGE": notification.message}
    # WSL gives a Windows program only the variables that WSLENV names.
    shared = ":".join(filter(None, [environment.variable("WSLENV"), *texts]))
    command = ["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", "; ".join(_POWERSHELL_SCRIPT)]
    environment.run(command, TIMEOUT_SECONDS, variables=environment.safe_variables() | texts | {"WSLENV": shared})
    return "Windows' notifications, under the name Windows PowerShell"


def _notify_over_dbus(environment: Environment, notification: Notification) -> str:
    """Send the notification to the server on the user's D-Bus."""
    # This library is installed only where there can be a D-Bus.
    from jeepney import DBusAddress, DBusErrorResponse, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    server = DBusAddress(
        "/org/freedesktop/Notifications", "org.freedesktop.Notifications", "org.freedesktop.Notifications"
    )
    try:
        with open_dbus_connection(_bus_address(environment)) as bus:
            reply = bus.send_and_get_reply(new_method_call(server, "GetCapabilities"), timeout=TIMEOUT_SECONDS)
            (capabilities,) = unwrap_msg(reply)
            title = notification.title if "body" in capabilities else notification.line
            body = notification.message
            if "body-markup" in capabilities:
                body = body.translate(_MARKUP_ESCAPES)
            # It replaces no other notification, has no icon, actions or hints, and stays as long as is usual.
            arguments: tuple[object, ...] = ("statusline-theme", 0, "", title, body, [], {}, -1)
            call = new_method_call(server, "Notify", "susssasa{sv}i", arguments)
            unwrap_msg(bus.send_and_get_reply(call, timeout=TIMEOUT_SECONDS))
    except DBusErrorResponse as error:
        raise ProgramError(f"no notification server took it ({error.name})") from None
    except (OSError, RuntimeError, ValueError) as error:
        raise ProgramError(f"D-Bus does not answer ({error!r})") from None
    return "the desktop's notification server"


def _bus_address(environment: Environment) -> str:
    """Return the address of the user's D-Bus, or raise ProgramError if the variables name none."""
    if address := environment.variable("DBUS_SESSION_BUS_ADDRESS"):
        return address
    if folder := environment.variable("XDG_RUNTIME_DIR"):
        return f"unix:path={folder}/bus"
    raise ProgramError("there is no D-Bus session")
