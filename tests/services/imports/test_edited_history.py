"""A workbook that is imported again names what it changes in prizes, hosts and dues."""

from tests.exchange.sheets.workbooks import workbook

JANUARY = "1/15/2026\nHostess: Mae\nName|Wins\nMae Sato|14\nKit Lund|10\n\nMost wins: Mae $20"
FEBRUARY = JANUARY.replace("1/15", "2/19")
DUES = "Dues 2026\nName|Jan|Feb\nMae Sato|5|\nKit Lund|5|5"


def bring(cli, *flags, **tabs):
    return cli.run("import", workbook(cli.folder, {"Jan": JANUARY, "Feb": FEBRUARY} | tabs), *flags)


def test_changed_prizes_and_hosts_are_named(cli):
    assert "changed" not in bring(cli).out
    assert "changed" not in bring(cli).out
    out = bring(cli, "--replace", Jan=JANUARY.replace(": Mae", ": Kit")).out
    assert "15 Jan 2026: Mae Sato's prizes changed from Most wins $20 to none" in out
    assert "15 Jan 2026: Kit Lund's prizes changed from none to Most wins $20" in out
    assert "15 Jan 2026: now hosted by Kit Lund" in out


def test_prizes_that_the_file_no_longer_has_are_pointed_out(cli):
    bring(cli)
    assert "they stay" not in bring(cli).err
    err = bring(cli, "--replace", Jan=JANUARY.replace("Most wins: Mae $20", "")).err
    assert "15 Jan 2026 has prizes that the file lacks, and they stay: those of Mae Sato" in err


def test_changed_dues_are_named_though_their_total_is_the_same(cli):
    bring(cli, "--dues", "5", Dues=DUES)
    swapped = "Dues 2026\nName|Jan|Feb\nMae Sato|5|5\nKit Lund|5|"
    out = bring(cli, "--dues", "5", "--replace", Dues=swapped).out
    assert "Dues: Mae Sato owes $5 less\nDues: Kit Lund owes $5 more" in out
