package dev.gannet.deploy.command;

import dev.gannet.deploy.StartupException;
import dev.gannet.deploy.local.JavaCommand;
import java.io.IOException;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * Takes a server option that the command line leaves out from its GANNET_* variable, or else from
 * the --config file. The launcher script reads --memory by the same rules.
 */
record OptionDefaults(Map<String, String> environment) implements IDefaultValueProvider {
  private static final String CONFIG = "config";

  /** Marks a class whose options are server options. */
  interface Configurable {}

  @Override
  public @Nullable String defaultValue(ArgSpec argument) {
    if (!(argument instanceof OptionSpec option) || !isServerOption(option)) {
      return null;
    }
    String key = key(option);
    String value = variable(key);
    return value != null || key.equals(CONFIG) ? value : configFile(option.command()).get(key);
  }

  private static boolean isServerOption(@Nullable OptionSpec option) {
    return option != null
        && option.userObject() instanceof Field field
        && Configurable.class.isAssignableFrom(field.getDeclaringClass());
  }

  /** One file may serve all commands, so a key is known if any of them has it. */
  private static boolean isKnown(String key, CommandSpec command) {
    return isServerOption(command.optionsMap().get("--" + key))
        || command.subcommands().values().stream()
            .anyMatch(sub -> isKnown(key, sub.getCommandSpec()));
  }

  /** The text of each server option that a command was given in any of the three ways, by key. */
  static Map<String, String> given(CommandSpec command) {
    OptionDefaults defaults = (OptionDefaults) command.defaultValueProvider();
    Map<String, String> values = new HashMap<>();
    for (OptionSpec option : command.options()) {
      List<String> typed = option.originalStringValues();
      String value = typed.isEmpty() ? defaults.defaultValue(option) : typed.getLast();
      if (value != null && isServerOption(option) && !key(option).equals(CONFIG)) {
        values.put(key(option), value);
      }
    }
    return values;
  }

  private static String key(OptionSpec option) {
    return option.longestName().substring("--".length());
  }

  private @Nullable String variable(String key) {
    String value = environment.get(JavaCommand.variable(key));
    return value == null || value.isEmpty() ? null : value;
  }

  private Map<String, String> configFile(CommandSpec command) {
    List<String> given = command.findOption(CONFIG).originalStringValues();
    String file = given.isEmpty() ? variable(CONFIG) : given.getLast();
    if (file == null) {
      return Map.of();
    }
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(Path.of(file))));
    } catch (IOException e) {
      throw new ParameterException(
          command.commandLine(), new StartupException("read \"" + file + "\"", e).getMessage());
    }
    Map<String, String> values = new HashMap<>();
    for (String key : properties.stringPropertyNames()) {
      if (key.equals(CONFIG) || !isKnown(key, command.root())) {
        throw new ParameterException(
            command.commandLine(), "unknown key \"%s\" in \"%s\"".formatted(key, file));
      }
      values.put(key, properties.getProperty(key).strip());
    }
    return values;
  }
}
