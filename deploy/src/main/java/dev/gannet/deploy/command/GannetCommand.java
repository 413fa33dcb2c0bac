package dev.gannet.deploy.command;

import dev.gannet.core.error.SqlError;
import dev.gannet.deploy.StartupException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Exits with 0 on success, 1 on failure and 2 for wrong usage. */
@Command(
    name = "gannet",
    description = "A data warehouse that speaks PostgreSQL.",
    subcommands = {
      StartCommand.class,
      DemoCommand.class,
      ClusterCommand.class,
      RoleCommand.Coordinate.class,
      RoleCommand.Execute.class,
      RoleCommand.Forward.class,
      BackupCommand.class,
      RestoreCommand.class,
      GannetCommand.Bench.class
    })
public final class GannetCommand {
  /** In a URL that was given to the wrong option, or to none, and that the message repeats. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(password=|://[^/:@\\s]*:(?=\\S*@))\\S*");

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Command(
      name = "bench",
      description = "Time a workload, and check its answers against a peer.",
      subcommands = {
        TpchCommand.class,
        TpcdsCommand.class,
        WritesCommand.class,
        ResourcesCommand.class,
        ClusterBenchCommand.class,
        BusCommand.class
      })
  static final class Bench {}

  public static void main(String[] args) {
    System.exit(commandLine(System.getenv()).execute(args));
  }

  static CommandLine commandLine(Map<String, String> environment) {
    return new CommandLine(new GannetCommand())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setDefaultValueProvider(new OptionDefaults(environment))
        .setParameterExceptionHandler(GannetCommand::wrongUsage)
        .setExecutionExceptionHandler(GannetCommand::failure);
  }

  private static int wrongUsage(ParameterException e, String[] args) {
    CommandLine command = e.getCommandLine();
    command.getErr().println("gannet: " + PASSWORD.matcher(e.getMessage()).replaceAll("$1***"));
    if (e instanceof UnmatchedArgumentException || !command.getSubcommands().isEmpty()) {
      command.usage(command.getErr());
    }
    return ExitCode.USAGE;
  }

  /**
   * Failures that the user can act on get one line. Others are bugs, and keep their stack trace.
   */
  private static int failure(Exception e, CommandLine command, ParseResult parsed)
      throws Exception {
    if (e instanceof StartupException
        || e instanceof SqlError
        || e instanceof SQLException
        || e instanceof IOException) {
      Stream<@Nullable String> more =
          e instanceof SqlError error ? Stream.of(error.detail(), error.hint()) : Stream.empty();
      String explanation = more.filter(Objects::nonNull).collect(Collectors.joining(" "));
      command
          .getErr()
          .println("gannet: " + e.getMessage() + (explanation.isEmpty() ? "" : ". " + explanation));
      return ExitCode.SOFTWARE;
    }
    throw e;
  }
}
