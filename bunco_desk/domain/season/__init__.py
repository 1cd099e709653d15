"""These rules span many nights: standings, awards, planning and reminders."""
