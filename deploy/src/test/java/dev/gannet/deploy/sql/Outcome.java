package dev.gannet.deploy.sql;

import java.util.List;

/** What a server made of a case, as the lines that a test file would hold. */
record Outcome(SqlCase.Kind kind, List<String> lines) {}
