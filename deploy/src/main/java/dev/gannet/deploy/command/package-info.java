/** The {@code gannet} command: options, messages and exit codes. The work is done elsewhere. */
package dev.gannet.deploy.command;
