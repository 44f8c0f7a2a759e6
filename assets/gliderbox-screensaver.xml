<?xml version="1.0" encoding="UTF-8"?>

<!-- Gliderbox's page in xscreensaver-settings. docs/screensaver.md says how to install it. -->
<screensaver name="gliderbox-screensaver" _label="Gliderbox">

  <command arg="--root"/>

  <number id="fps" type="slider" arg="--fps %"
          _label="Frame rate" _low-label="Thrifty" _high-label="Smooth"
          low="10" high="60" default="30"/>

  <boolean id="reduced-motion" _label="Hold the camera still" arg-set="--reduced-motion"/>

  <boolean id="captions" _label="Show captions" arg-unset="--no-captions"/>

  <boolean id="labels" _label="Name the objects" arg-unset="--no-labels"/>

  <file id="playlist" _label="Playlist or folder of patterns" arg="--playlist %"/>

  <_description>
Conway's Game of Life and its relatives: glider guns, fleets of spaceships, collisions, gardens of oscillators,
symmetric soups, circuits and snowflakes, with each object named as it appears.
  </_description>
</screensaver>
