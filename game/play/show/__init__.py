"""The show that the screensaver and the kiosk share: playlist, scenes, camera and director."""
