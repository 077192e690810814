import java.io.File;
import java.io.FileNotFoundException;
import java.util.Arrays;
import java.util.Scanner;

/** A right solution of the keyboard game. */
public class Yahtzee {
    private static final Scanner KEYBOARD = new Scanner(System.in);

    public static void main(String[] args) throws FileNotFoundException {
        System.out.println("Welcome to Yahtzee!");
        Scanner rolls = new Scanner(new File(ask("What file contains rolls of the dice? ")));
        int[] dice = new int[5];
        for (int i = 0; i < dice.length; i++) {
            dice[i] = Integer.parseInt(rolls.next());
        }
        sortAndShow("first", dice);
        reroll(dice, rolls);
        sortAndShow("second", dice);
        reroll(dice, rolls);
        sortAndShow("final", dice);
        System.out.println(verdict(dice));
    }

    private static String ask(String question) {
        System.out.print(question);
        return KEYBOARD.nextLine();
    }

    private static void sortAndShow(String which, int[] dice) {
        Arrays.sort(dice);
        StringBuilder line = new StringBuilder("Here is your ").append(which).append(" roll:");
        for (int die : dice) {
            line.append(' ').append(die);
        }
        System.out.println(line);
    }

    private static void reroll(int[] dice, Scanner rolls) {
        Scanner positions = new Scanner(
            ask("Which die positions (1-5) would you like to replace? Hit enter if none. "));
        while (positions.hasNext()) {
            dice[Integer.parseInt(positions.next()) - 1] = Integer.parseInt(rolls.next());
        }
    }

    private static String verdict(int[] dice) {
        int[] counts = new int[7];
        int sum = 0;
        for (int die : dice) {
            counts[die]++;
            sum += die;
        }
        int run = 0;
        int longestRun = 0;
        for (int count : counts) {
            run = count > 0 ? run + 1 : 0;
            longestRun = Math.max(longestRun, run);
        }
        Arrays.sort(counts);
        int most = counts[6];
        if (most == 5) return "Yahtzee. 50 points";
        if (longestRun == 5) return "Large straight. 40 points";
        if (longestRun == 4) return "Small straight. 30 points";
        if (most == 4) return "4 of a kind. " + sum + " points";
        if (most == 3 && counts[5] == 2) return "Full house. 25 points";
        if (most == 3) return "3 of a kind. " + sum + " points";
        return "Chance. " + sum + " points";
    }
}
