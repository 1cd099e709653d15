<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bunco">
    <comment>Bunco Desk club</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="bunco-desk"/>
    <glob pattern="*.bunco"/>
  </mime-type>
</mime-info>
