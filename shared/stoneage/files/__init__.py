"""Reading users' JSON files, whatever their encoding, line ends, compression or layout."""
