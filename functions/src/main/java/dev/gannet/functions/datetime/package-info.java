/**
 * Owns the calendar, and the functions and operators on dates, timestamps and intervals. A time
 * zone is always an argument; the text forms are the codecs'.
 */
package dev.gannet.functions.datetime;
