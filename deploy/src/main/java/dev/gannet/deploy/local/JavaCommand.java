package dev.gannet.deploy.local;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Starts the {@code gannet} command again, with this process's Java and classes. */
public final class JavaCommand {
  private static final String MAIN_CLASS = "dev.gannet.deploy.command.GannetCommand";
  private static final String VARIABLE_PREFIX = "GANNET_";

  /** The flags that are right for one process only. */
  private static final Pattern OWN_FLAG =
      Pattern.compile("-(?:Xm[xs]|XX:MaxRAM|agentlib|javaagent|Dgannet\\.cluster=).*");

  private JavaCommand() {}

  /** The environment variable that stands for an option. */
  public static String variable(String option) {
    return VARIABLE_PREFIX + option.toUpperCase(Locale.ROOT).replace('-', '_');
  }

  /** Those of this process's flags that others should have too. */
  public static List<String> inheritedFlags() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> !OWN_FLAG.matcher(flag).matches())
        .toList();
  }

  /**
   * Options go in the environment, where other users cannot read a password in a URL.
   *
   * @param prefix a command that runs it, such as one that enters a network namespace
   */
  static ProcessBuilder of(
      List<String> prefix,
      List<String> flags,
      List<String> arguments,
      Map<String, String> options) {
    List<String> words = new ArrayList<>(prefix);
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(flags);
    words.add(MAIN_CLASS);
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words).redirectInput(new File("/dev/null"));
    Map<String, String> environment = command.environment();
    environment.keySet().removeIf(name -> name.startsWith(VARIABLE_PREFIX));
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    options.forEach((option, value) -> environment.put(variable(option), value));
    return command;
  }
}
