package dev.gannet.functions.codec;

import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words that dates and timestamps may hold, in lower case. */
final class DateTimeWords {
  private static final List<String> MONTHS =
      words(
          "january february march april may june july august september october november december");
  private static final List<String> WEEKDAYS =
      words(
          """
          sun sunday mon monday tue tues tuesday wed weds wednesday thu thur thurs thursday
          fri friday sat saturday\
          """);
  private static final List<String> OTHER_KEYWORDS =
      words(
          """
          ad allballs am at bc d dow doy dst epoch h infinity isodow isoyear j jd julian m mm now
          on pm s t today tomorrow y yesterday\
          """);

  /** Letters and an offset, which POSIX takes for a zone whatever the letters are. */
  private static final Pattern POSIX_ZONE =
      Pattern.compile("[a-z]++[+-]?\\d{1,2}+(:\\d\\d?){0,2}([a-z]++([+-]?\\d\\d?)?)?");

  /** Loaded only when some input names a zone. */
  private static final class Zones {
    static final Set<String> NAMES =
        ZoneId.getAvailableZoneIds().stream()
            .map(Ascii::normalize)
            .collect(Collectors.toUnmodifiableSet());
    static final List<String> ABBREVIATIONS =
        words(
            """
            acdt acsst acst act acwst adt aedt aesst aest aft akdt akst almst almt amst amt
            anast anat arst art ast awsst awst azost azot azst azt bdst bdt bnt bort bot bra
            brst brt bst btt cadt cast cct cdt cest cet cetdst chadt chast chut ckt clst clt
            cot cst cxt davt ddut easst east eat edt eest eet eetdst egst egt est fet fjst fjt
            fkst fkt fnst fnt galt gamt gest get gft gilt gmt gyt hkt hst ict idt iot irkst
            irkt irt ist jayt jst kdt kgst kgt kost krast krat kst lhdt lhst ligt lint lkt
            magst magt mart mawt mdt mest mesz met metdst mez mht mmt mpt msd msk mst must mut
            mvt myt ndt nft novst novt npt nst nut nzdt nzst nzt omsst omst pdt pet petst pett
            pgt pht pkst pkt pmdt pmst pont pst pwt pyst pyt ret sadt sast sct sgt taht tft tjt
            tkt tmt tot trut tvt uct ulast ulat ut utc uyst uyt uzst uzt vet vlast vlat volt
            vut wadt wakt wast wat wdt wet wetdst wft wgst wgt xjt yakst yakt yapt yekst yekt z
            zulu\
            """);

    private Zones() {}
  }

  private DateTimeWords() {}

  /** The month's number, or zero if the word is not one. */
  static int month(String word) {
    for (int i = 0; i < MONTHS.size(); i++) {
      String name = MONTHS.get(i);
      if (name.startsWith(word)
          && (word.length() == 3 || word.equals(name) || word.equals("sept"))) {
        return i + 1;
      }
    }
    return 0;
  }

  static boolean isWeekday(String word) {
    return WEEKDAYS.contains(word);
  }

  static boolean isKeyword(String word) {
    return month(word) > 0 || isWeekday(word) || OTHER_KEYWORDS.contains(word);
  }

  static boolean isZone(String name) {
    return Zones.ABBREVIATIONS.contains(name)
        || Zones.NAMES.contains(name)
        || POSIX_ZONE.matcher(name).matches();
  }

  private static List<String> words(String text) {
    return List.of(text.split("\\s+"));
  }
}
