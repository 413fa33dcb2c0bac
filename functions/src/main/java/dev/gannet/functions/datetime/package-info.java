/**
 * Owns the calendar, and the functions and operators on dates, timestamps and intervals. It reads
 * no clock and knows no time zone; the text forms are the codecs'.
 */
package dev.gannet.functions.datetime;
