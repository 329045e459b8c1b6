"""The files that users take away: spreadsheets, the report and the script."""
