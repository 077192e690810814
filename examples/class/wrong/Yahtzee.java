import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Scanner;

/** A solution with one usual mistake: a pair in the middle of a run hides the small straight. */
public class Yahtzee {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        System.out.print("Welcome to Yahtzee!\nWhat file contains rolls of the dice? ");
        char[] rolls = Files.readString(Path.of(in.nextLine())).replace(" ", "").toCharArray();
        char[] dice = Arrays.copyOf(rolls, 5);
        int used = 5;
        for (String which : new String[] {"first", "second", "final"}) {
            Arrays.sort(dice);
            String shown = String.join(" ", new String(dice).split(""));
            System.out.println("Here is your " + which + " roll: " + shown);
            if (which.equals("final")) break;
            System.out.print("Which die positions (1-5) would you like to replace? ");
            System.out.print("Hit enter if none. ");
            for (char position : in.nextLine().replace(" ", "").toCharArray()) {
                dice[position - '1'] = rolls[used++];
            }
        }
        System.out.println(verdict(new String(dice)) + " points");
    }

    static String verdict(String hand) {
        int sum = -5 * '0';
        for (char die : hand.toCharArray()) sum += die;
        if (hand.matches("(.)\\1{4}")) return "Yahtzee. 50";
        if (hand.matches("12345|23456")) return "Large straight. 40";
        if (hand.matches(".?(1234|2345|3456).?")) return "Small straight. 30";
        if (hand.matches(".?(.)\\1{3}.?")) return "4 of a kind. " + sum;
        if (hand.matches("(.)\\1\\1?(.)\\2\\2?")) return "Full house. 25";
        if (hand.matches(".*(.)\\1\\1.*")) return "3 of a kind. " + sum;
        return "Chance. " + sum;
    }
}
