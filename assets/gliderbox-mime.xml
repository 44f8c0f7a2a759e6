<?xml version="1.0" encoding="UTF-8"?>

<!-- The types of pattern files. A suffix that other programs use is told apart by the file's content. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">

  <!-- Pictures are called .rle too. Saying so here keeps the user's definitions from hiding the system's. -->
  <mime-type type="image/rle">
    <glob pattern="*.rle"/>
  </mime-type>

  <mime-type type="text/x-life-rle">
    <comment>Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gliderbox"/>
    <glob pattern="*.rle"/>
  </mime-type>

  <mime-type type="text/x-life-pattern">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="gliderbox"/>
    <glob pattern="*.cells" weight="40"/>
    <glob pattern="*.lif" weight="40"/>
    <glob pattern="*.life" weight="40"/>
    <magic>
      <match type="string" offset="0" value="#Life 1.0"/>
      <match type="string" offset="0" value="#MCell"/>
      <match type="string" offset="0" value="[M2]"/>
    </magic>
  </mime-type>
</mime-info>
