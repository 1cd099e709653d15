"""The rules that span many nights: standings, awards, planning and reminders."""
