"""A stand-in for Windows' screensaver settings and for Explorer, run by Windows' Python.

It opens a window with a small dark pane, and answers each of these lines on its standard input:

start COMMAND  starts a program; {pane} and {dialog} stand for the handles
open FILE      starts the program that the user's registry gives for a file
close          closes the pane's child
destroy        destroys the pane
kill           kills the program
wait           waits for the program, and prints its status
owner          prints the owner of the screensaver's settings window
"""

import ctypes
import os
import subprocess
import sys
import threading
from ctypes import byref, wintypes

DIALOG, PANE = (100, 100, 400, 300), (0, 0, 152, 112)
VISIBLE_WINDOW, VISIBLE_CHILD, CLIP_CHILDREN = 0x10C80000, 0x50000000, 0x02000000
BLACK, OWNER, CHILD, CLOSE = 4, 4, 5, 0x10
X_WINDOW = "__wine_x11_whole_window"


def main():
    user32 = ctypes.windll.user32
    dialog = user32.CreateWindowExW(
        0, "#32770", "Panel", VISIBLE_WINDOW | CLIP_CHILDREN, *DIALOG, *[None] * 4
    )
    pane = user32.CreateWindowExW(
        0, "STATIC", None, VISIBLE_CHILD | CLIP_CHILDREN | BLACK, *PANE, dialog, *[None] * 3
    )
    # Wine 8 finds no X window for a child of another process's window, and drops what is drawn in it.
    # So the pane is given the dialog's, whose corner it shares.
    user32.SetPropW(pane, X_WINDOW, user32.GetPropW(dialog, X_WINDOW))
    threading.excepthook = give_up
    threading.Thread(target=obey, args=(user32, dialog, pane), daemon=True).start()
    message = wintypes.MSG()
    while user32.GetMessageW(byref(message), None, 0, 0) > 0:
        user32.DispatchMessageW(byref(message))


def give_up(failure):
    print(repr(failure.exc_value))
    os._exit(1)


def opener(file):
    """Wine 8's own shell reads only the machine's file types."""
    import winreg  # Linux imports this module for its constants.

    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Classes") as classes:
        file_type = winreg.QueryValue(classes, os.path.splitext(file)[1])
        return winreg.QueryValue(classes, rf"{file_type}\shell\open\command").replace("%1", file)


def obey(user32, dialog, pane):
    saver = None
    for line in sys.stdin:
        order, _, command = line.strip().partition(" ")
        answer = "done"
        match order:
            case "start" | "open":
                command = opener(command) if order == "open" else command.format(pane=pane, dialog=dialog)
                # Like Windows, it gives the program no streams.
                saver = subprocess.Popen(command, creationflags=subprocess.DETACHED_PROCESS)
            case "close":
                user32.PostMessageW(user32.GetWindow(pane, CHILD), CLOSE, 0, 0)
            case "destroy":
                user32.PostMessageW(pane, CLOSE, 0, 0)
            case "kill":
                saver.kill()
            case "wait":
                answer = saver.wait(90)
            case "owner":
                owner = user32.GetWindow(user32.FindWindowW(None, "Gliderbox screensaver"), OWNER)
                answer = "dialog" if owner == dialog else owner
        print(answer)


if __name__ == "__main__":
    main()
